#include "engine/stress/compare/formats.h"

#include <vector>

#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::vector<InputFormat>& InputFormats() {
  static auto* const formats = new std::vector<InputFormat>;
  return *formats;
}

}  // namespace

bool Register(const InputFormat& format) {
  InputFormats().push_back(format);
  return true;
}

InputFormat OnlyInputFormat() {
  if (InputFormats().size() == 1) return InputFormats().front();
  throw Error(Format("a stress tester needs one CONFUTE_INPUT, and this program has {}",
                     InputFormats().size()));
}

}  // namespace confute::internal

#include "engine/failure/undefined_behavior.h"

#include <dlfcn.h>

#include <cstdlib>
#include <span>

#include "engine/failure/sanitizers.h"
#include "engine/failure/stack.h"

namespace confute::internal {
namespace {

// UBSan's handler is within this many frames of the hook.
constexpr uint32_t kFramesOfRuntime = 10;

bool HaltsOnError() {
  constexpr std::string_view kOption = "halt_on_error=";
  for (const char* text : {static_cast<const char*>(std::getenv("UBSAN_OPTIONS")),
                           __ubsan_default_options == nullptr ? "" : __ubsan_default_options()}) {
    const std::string_view options = text == nullptr ? "" : text;
    if (const size_t at = options.rfind(kOption); at != std::string_view::npos)
      return options.substr(at + kOption.size()).find_first_of("1ty") == 0;
  }
  return false;
}

}  // namespace

// UBSan has no function that tells. But each check has two exported handlers, and the name of the
// fatal one ends in "_abort", so look for that on the stack.
bool IsUndefinedBehaviorFatal(std::string_view cause) {
  if (cause == "unreachable-call" || cause == "missing-return" || HaltsOnError()) return true;
  RawStack stack;
  stack.Capture();
  for (const uintptr_t address :
       std::span(stack.addresses, std::min(stack.size, kFramesOfRuntime))) {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(address - 1), &info);
    const std::string_view name = info.dli_sname == nullptr ? "" : info.dli_sname;
    if (name.starts_with("__ubsan_handle_")) return name.ends_with("_abort");
  }
  return false;
}

}  // namespace confute::internal

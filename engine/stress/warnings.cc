#include "engine/stress/warnings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/support/format.h"

namespace confute::internal {

std::string WarnOfSearch(const SearchResult& result) {
  std::string text;
  if (result.slow_once > 0) {
    text += Format("{} went over the time limit once, but not when run again.\n",
                   Count(result.slow_once, "test"));
  }
  if (result.has_unconfirmed_slow_test)
    text += "A test went over the time limit once, and the interrupt came before its second run.\n";
  if (result.uncompared > 0) {
    text += Format(
        "{} over --max-compared skipped the reference, so only crashes and limits were looked for "
        "there.\n",
        Count(result.uncompared, "passing test"));
  }
  return text;
}

std::string WarnOfTypedInput(std::string_view path, std::string_view input) {
  const auto warn = [&](std::string_view what) {
    return Format("Warning: {} {}. The programs got it as it is, and may have misread it.\n", path,
                  what);
  };
  if (input.empty()) return warn("is empty");
  const auto odd = std::find_if(input.begin(), input.end(), [](char c) {
    return !absl::ascii_isprint(static_cast<unsigned char>(c)) && c != '\n' && c != '\t' &&
           c != '\r';
  });
  if (odd != input.end()) {
    return warn(Format("has the byte 0x{:02X}, which is not ASCII text, on line {}",
                       static_cast<unsigned>(static_cast<unsigned char>(*odd)),
                       1 + std::count(input.begin(), odd, '\n')));
  }
  return "";
}

}  // namespace confute::internal

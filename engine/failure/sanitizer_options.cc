#include "engine/failure/sanitizer_options.h"

#include <algorithm>

namespace confute::internal {

std::optional<std::string> SanitizerOption(std::string_view options, std::string_view name) {
  constexpr std::string_view kSeparators = " ,:\t\r\n";
  std::optional<std::string> found;
  for (size_t at = 0; (at = options.find_first_not_of(kSeparators, at)) != options.npos;) {
    const size_t equals = options.find('=', at);
    if (equals == options.npos || equals + 1 == options.size()) break;
    const char quote = options[equals + 1];
    const bool is_quoted = quote == '"' || quote == '\'';
    const size_t begin = equals + (is_quoted ? 2 : 1);
    const size_t end =
        std::min(options.size(), is_quoted ? options.find(quote, begin)
                                           : options.find_first_of(kSeparators, begin));
    if (options.substr(at, equals - at) == name) found = options.substr(begin, end - begin);
    at = end + 1;
  }
  return found;
}

}  // namespace confute::internal

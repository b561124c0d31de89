// Formats text with fmt. Our copy has its own namespace, since the code under test may bring
// another version, or be fmt itself.
#pragma once

#ifndef FMT_HEADER_ONLY
#define FMT_HEADER_ONLY
#endif
#define FMT_BEGIN_NAMESPACE \
  namespace fmt {           \
  inline namespace confute_private {
#define FMT_END_NAMESPACE \
  }                       \
  }

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace confute::internal {

std::string FormatErased(fmt::string_view pattern, fmt::format_args arguments);

// Use this and not fmt::format, which would compile all of fmt into each file that calls it.
template <class... Arguments>
std::string Format(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  // Newer versions of fmt deprecate the conversion.
  if constexpr (requires { pattern.get(); }) {
    return FormatErased(pattern.get(), fmt::make_format_args(arguments...));
  } else {
    return FormatErased(pattern, fmt::make_format_args(arguments...));
  }
}

// "1 call", "2 calls".
inline std::string Count(uint64_t count, std::string_view noun) {
  return Format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace confute::internal

// fmt, in a namespace of its own: the code under test may bring another version, or be fmt.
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

// "1 call", "2 calls".
inline std::string Count(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace confute::internal

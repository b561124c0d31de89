// The type that contest generators use for bounds on sizes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace confute {
namespace internal {

[[noreturn]] void ReportNegativeSize(int64_t size);

}  // namespace internal

namespace gen {

// A size_t that any integer converts to, even in braces, because a bound may be a drawn `int` or
// the size() of a container.
class Size {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  template <std::integral T>
  constexpr Size(T size) : size_(static_cast<size_t>(size)) {
    if constexpr (std::signed_integral<T>) {
      if (size < 0) internal::ReportNegativeSize(size);
    }
  }
  constexpr operator size_t() const { return size_; }
  // NOLINTEND(google-explicit-constructor)

 private:
  size_t size_;
};

}  // namespace gen
}  // namespace confute

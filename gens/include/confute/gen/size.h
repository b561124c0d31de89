// The type of the bounds on sizes in the generators for contests.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace confute {
namespace internal {

[[noreturn]] void ReportNegativeSize(int64_t size);

}  // namespace internal

namespace gen {

// A size_t that any integer converts to, even in braces: a bound is as often an `int n` that was
// drawn as it is the size() of a container.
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

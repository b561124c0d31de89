// The bounds that keep every product of coordinates within 64 bits.
#pragma once

#include <confute/gen/geometry.h>
#include <confute/gen/integers.h>

#include <string_view>

namespace confute::internal {

inline SizeRange CheckPointOptions(std::string_view generator, const gen::PointOptions& options) {
  constexpr int64_t kMaxCoordinate = 1'000'000'000;
  if (options.lo > options.hi) BadBounds(generator, options.lo, options.hi, "the range is empty");
  if (options.lo < -kMaxCoordinate || options.hi > kMaxCoordinate)
    BadBounds(generator, options.lo, options.hi, "coordinates must lie within 10^9 of 0");
  return CheckManySizes(generator, {options.min_size, options.max_size});
}

}  // namespace confute::internal

#include "engine/shrink/searches.h"

#include <bit>

namespace confute::internal {
namespace {

// `refused` is below `taken`.
uint64_t Bisect(uint64_t refused, uint64_t taken, absl::FunctionRef<bool(uint64_t)> accept) {
  while (taken - refused > 1) {
    const uint64_t middle = refused + (taken - refused) / 2;
    (accept(middle) ? taken : refused) = middle;
  }
  return taken;
}

}  // namespace

uint64_t Stretch(uint64_t most, absl::FunctionRef<bool(uint64_t)> accept) {
  if (most == 0 || !accept(1)) return 0;
  if (most == 1 || accept(most)) return most;
  uint64_t taken = 1;
  for (; taken <= (most - 1) / 4 && accept(4 * taken); taken *= 4) {
  }
  const uint64_t refused = taken <= (most - 1) / 4 ? 4 * taken : most;
  return Bisect(taken, refused, [&](uint64_t amount) { return !accept(amount); }) - 1;
}

uint64_t Descend(uint64_t start, absl::FunctionRef<bool(uint64_t)> accept) {
  if (start == 0 || accept(0)) return 0;
  if (start == 1 || accept(1)) return 1;
  if (start > 3 && accept(start / 2)) {
    // There is far to go, so find the number of bits first. Most thresholds have few.
    const uint64_t taken = start / 2;
    const auto bits = static_cast<uint64_t>(std::bit_width(taken));
    const auto with_bits = [&](uint64_t count) { return accept((uint64_t{1} << count) - 1); };
    const uint64_t least_bits = bits <= 8      ? Bisect(1, bits, with_bits)
                                : with_bits(8) ? Bisect(1, 8, with_bits)
                                               : Bisect(8, bits, with_bits);
    return Bisect((uint64_t{1} << (least_bits - 1)) - 1,
                  least_bits == bits ? taken : (uint64_t{1} << least_bits) - 1, accept);
  }
  // Steps of two get past a single gap, and keep the parity.
  for (const uint64_t step : {1, 2}) {
    const uint64_t steps =
        Stretch((start - 1) / step, [&](uint64_t count) { return accept(start - count * step); });
    if (steps > 0) return start - steps * step;
  }
  return start;
}

}  // namespace confute::internal

// Defines the ranges of floating-point choices, and their order from the simplest up.
//
// Values are passed as bits, and ranges are computed on integers, so that no result depends on a
// platform's rounding.
#pragma once

#include <compare>
#include <cstdint>

#include "engine/choice/node.h"

namespace confute::internal {

// ToBits reverses this exactly, even for a signalling NaN.
double ToDouble(const Node& node, uint64_t bits);
inline double ToDouble(const Node& node) { return ToDouble(node, node.value); }
// Rounds to the node's width.
uint64_t ToBits(const Node& node, double value);
// The bit that is clear in a signalling NaN. The payload is in the bits below it.
uint64_t QuietBit(const Node& node);

// Numbers the representable values in order: -0.0 is -1, 0.0 is 0, the next one up is 1.
int64_t ToOrdinal(const Node& node, uint64_t bits);
uint64_t FromOrdinal(const Node& node, int64_t ordinal);

bool AllowsFloat(const Node& node, uint64_t bits);
// 0, or the bound nearest to it.
uint64_t FloatOrigin(const Node& node);
// The allowed value nearest to `value`.
uint64_t NearestFloat(const Node& node, double value);
// Maps any bits to an allowed value, and those of an allowed value to themselves.
uint64_t FoldFloat(const Node& node, uint64_t bits);

struct Rank {
  uint8_t tier = 0;
  uint64_t key = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0.
  friend auto operator<=>(const Rank&, const Rank&) = default;
};

// Orders non-negative values before negative ones. Within a sign come whole numbers below 2^56,
// fractions (by power-of-two denominator, then numerator), larger numbers, infinity, quiet NaNs by
// payload, and signalling NaNs.
Rank FloatRank(double value);

// The value of lowest rank in [lo, hi].
double SimplestBetween(double lo, double hi);

}  // namespace confute::internal

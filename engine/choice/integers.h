// Defines the ranges of integer choices, and their order from the simplest up.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/choice/node.h"

namespace confute::internal {

// Unsigned arithmetic makes this right for signed bounds too.
inline bool InRange(const Node& node, uint64_t value) {
  return value - node.lo <= node.hi - node.lo;
}

// 0, or the bound nearest to it.
inline uint64_t IntegerOrigin(const Node& node) {
  if (!node.Has(kSigned)) return node.lo;
  return static_cast<int64_t>(node.hi) < 0 ? node.hi : 0;
}

// The fewest of 1, 2, 4 and 8 bytes that hold every value in the range as itself.
inline uint8_t IntegerWidth(const IntegerRange& range) {
  uint64_t bits = range.hi;
  if (range.has_negatives) {
    bits = (~range.lo | (static_cast<int64_t>(range.hi) < 0 ? 0 : range.hi)) << 1;
  }
  return bits <= UINT8_MAX ? 1 : bits <= UINT16_MAX ? 2 : bits <= UINT32_MAX ? 4 : 8;
}

// Widens the low `width` bytes of `bits` as a signed number.
inline uint64_t SignExtend(uint64_t bits, unsigned width) {
  const unsigned unused = 64 - 8 * width;
  return static_cast<uint64_t>(static_cast<int64_t>(bits << unused) >> unused);
}

inline uint64_t Truncate(uint64_t bits, unsigned width) {
  return bits & (UINT64_MAX >> (64 - 8 * width));
}

inline bool IsNegative(const Node& node) {
  return node.Has(kSigned) && static_cast<int64_t>(node.value) < 0;
}

// How far the value lies from the origin.
uint64_t Magnitude(const Node& node);

// The value at that distance from the origin, on the side where the node's value lies.
uint64_t WithMagnitude(const Node& node, uint64_t magnitude);

// The value in range that is nearest to the one chosen in `other`.
uint64_t NearestInteger(const Node& node, const Node& other);

// Ranks go outward from the origin (0, 1, -1, 2, ...), or in character order for a character.
uint64_t IntegerRank(const Node& node);
std::optional<uint64_t> IntegerOfRank(const Node& node, uint64_t rank);

}  // namespace confute::internal

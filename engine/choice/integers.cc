#include "engine/choice/integers.h"

#include <algorithm>

#include "engine/choice/strings.h"

namespace confute::internal {
namespace {

// The distance from the origin to the nearer bound.
uint64_t ShorterSide(const Node& node) {
  const uint64_t origin = IntegerOrigin(node);
  return std::min(node.hi - origin, origin - node.lo);
}

}  // namespace

uint64_t Magnitude(const Node& node) {
  return IsNegative(node) ? IntegerOrigin(node) - node.value : node.value - IntegerOrigin(node);
}

uint64_t WithMagnitude(const Node& node, uint64_t magnitude) {
  return IsNegative(node) ? IntegerOrigin(node) - magnitude : IntegerOrigin(node) + magnitude;
}

uint64_t NearestInteger(const Node& node, const Node& other) {
  const uint64_t value = other.value;
  if (!node.Has(kSigned)) return IsNegative(other) ? node.lo : std::clamp(value, node.lo, node.hi);
  if (!other.Has(kSigned) && value > INT64_MAX) return node.hi;
  return static_cast<uint64_t>(std::clamp(
      static_cast<int64_t>(value), static_cast<int64_t>(node.lo), static_cast<int64_t>(node.hi)));
}

uint64_t IntegerRank(const Node& node) {
  if (node.Has(kCharacters)) return ByteRank(node, static_cast<uint8_t>(node.value));
  const uint64_t magnitude = Magnitude(node);
  const uint64_t shorter_side = ShorterSide(node);
  if (magnitude == 0) return 0;
  if (magnitude > shorter_side) return shorter_side + magnitude;
  return IsNegative(node) ? 2 * magnitude : 2 * magnitude - 1;
}

std::optional<uint64_t> IntegerOfRank(const Node& node, uint64_t rank) {
  if (node.Has(kCharacters)) {
    if (rank > UINT8_MAX) return std::nullopt;
    const uint64_t value = ByteOfRank(node, static_cast<uint8_t>(rank));
    return InRange(node, value) ? std::optional(value) : std::nullopt;
  }
  if (rank > node.hi - node.lo) return std::nullopt;
  const uint64_t origin = IntegerOrigin(node);
  const uint64_t shorter_side = ShorterSide(node);
  if (rank <= 2 * shorter_side) return rank % 2 == 1 ? origin + rank / 2 + 1 : origin - rank / 2;
  return node.hi - origin > shorter_side ? origin + (rank - shorter_side)
                                         : origin - (rank - shorter_side);
}

}  // namespace confute::internal

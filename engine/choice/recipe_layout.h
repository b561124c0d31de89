// Identifies the nodes of a recipe. The constants are arbitrary, like the hashes of other types.
#pragma once

#include "engine/choice/node.h"

namespace confute::internal {

// A collection that may be huge is an alternative, which holds either a list or a recipe:
//
//   size, key, pattern, bits
//   gaps                      a list of start and count
//   outliers                  a list of position and pattern
//   column gaps               only in a grid, whose other gaps leave out rows
inline constexpr uint32_t kFormSite = 0xF0A35175;
inline constexpr uint32_t kRecipeSizeType = 0x8EC19E56;
inline constexpr uint32_t kRecipeBitsType = 0xB1750F27;
inline constexpr uint32_t kRecipeGapsType = 0x6A95C3D9;
// The type of a number that gives the size of something else.
inline constexpr uint32_t kSizeType = 0x512E0AB8;

inline bool IsForm(const Node& node) {
  return node.site == kFormSite && node.kind == Kind::kAlternative;
}
inline bool IsRecipeSize(const Node& node) {
  return node.tag.type == kRecipeSizeType && node.kind == Kind::kInteger;
}
inline bool IsRecipeBits(const Node& node) {
  return node.tag.type == kRecipeBitsType && node.kind == Kind::kInteger;
}
inline bool IsRecipeGaps(const Node& node) {
  return node.tag.type == kRecipeGapsType && node.kind == Kind::kList;
}
inline bool IsSize(const Node& node) {
  return node.tag.type == kSizeType && node.kind == Kind::kInteger;
}
// What a recipe adds to the length of its case. It exceeds the length of the same elements as a
// list, so that the shrinker prefers the list.
constexpr uint64_t ExpandedLength(uint64_t elements) { return elements * 1024; }

}  // namespace confute::internal

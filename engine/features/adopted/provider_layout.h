// Describes where an adopted harness's choices lie in its input.
//
//   head | strings, in order -> | unread | <- numbers, in order | tail
//
// The head and tail are what the harness kept from its provider. With no provider, all is head.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/choice/node.h"

namespace confute::internal {

// Kept in a node's `site`.
enum class Placement : uint8_t {
  kUnknown,  // In a case that no harness has recorded.
  kInteger,
  kIndex,
  kFloat,
  kEscaped,  // A string with doubled backslashes, which ends at a single one or at its bound.
  kSized,    // A string of `hi` bytes, or of fewer if the input ends there.
  kRest,
  kHead,
  kTail,
  kUnread,
  kOpaque,  // The whole input as one string, with no provider recorded.
};

inline Placement PlacementOf(const Node& node) { return static_cast<Placement>(node.site); }

inline constexpr char kEscape = '\\';

// A short read is filled up to this size, so that the values after it can be stored.
inline constexpr size_t kMaxPaddedRead = 4096;

// A number is stored as its distance from the lower bound, in the fewest bytes that hold the range.
inline size_t ProviderWidth(uint64_t range) {
  return (static_cast<size_t>(std::bit_width(range)) + 7) / 8;
}

inline bool IsShortRead(const Node& node) {
  return node.kind == Kind::kString && PlacementOf(node) == Placement::kSized &&
         node.text_size() < node.hi;
}

}  // namespace confute::internal

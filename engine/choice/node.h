// A test case is a tree, stored in preorder. Its nodes are choices, spans that group them, or both.
#pragma once

#include <confute/internal/constraints.h>

#include <cstdint>

namespace confute::internal {

enum class Kind : uint8_t {
  kGroup,        // Span: the draws of one generator.
  kList,         // Span: elements, then one end. `lo` and `hi` bound their number.
  kElement,      // Span and choice: "there is one more", followed by that element's draws.
  kAlternative,  // Span and choice: which alternative, followed by its draws.
  kEnd,          // Choice: "there are no more".
  kInteger,      // Choice.
  kFloat,        // Choice. The value and bounds are IEEE 754 bits of the node's width.
  kString,       // Choice. `lo` and `hi` bound its size, and the value locates its text.
  kBlank,        // Only in edited cases: a hole to fill on replay. The value is a Fill.
};

enum Trait : uint8_t {
  kSigned = 1 << 0,      // The bounds of an integer compare as signed.
  kCharacters = 1 << 1,  // An integer or string ranks in character order.
  kAllowsNan = 1 << 2,
  kInLanguage = 1 << 2,  // A string that its generator confines. See IsSentence.
  kNoSubnormals = 1 << 3,
  kTakesRest = 1 << 4,     // A string that runs to the end of the input.
  kHoldsNothing = 1 << 4,  // An alternative among listed values. See IsListed.
  kUnstored = 1 << 5,      // It was not read from the input, so it takes no bytes.
  kOpen = 1 << 6,          // A span being recorded. Its `extent` holds its parent's index.
  kDefaulted = 1 << 7,     // An alternative chosen because the input had run out.
};

using NodeId = uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct Node {
  uint64_t value;
  uint64_t lo;
  uint64_t hi;
  Tag tag;
  uint32_t extent;  // The number of descendants, which follow this node.
  uint32_t site;    // Identifies an alternative's set, or a sentence's language.
  Kind kind;
  uint8_t width;  // Bytes that a number or flag takes in an input.
  uint8_t traits;
  uint8_t stored_width;  // The width, or zero if it is kUnstored.
  WeightsId weights;     // For an alternative.

  bool Has(Trait trait) const { return (traits & trait) != 0; }
  bool IsSpan() const { return kind <= Kind::kAlternative; }
  bool IsChoice() const { return kind >= Kind::kElement; }
  // A choice that edits may set, as opposed to one that follows from a list's length.
  bool IsValue() const { return IsWhole() || kind == Kind::kFloat || kind == Kind::kString; }
  bool IsWhole() const { return kind == Kind::kInteger || kind == Kind::kAlternative; }
  // A choice among listed values, such as enumerators, which has no draws of its own.
  bool IsListed() const { return kind == Kind::kAlternative && Has(kHoldsNothing); }
  // A string that must belong to a language, such as a grammar's. Most changes to it are invalid.
  bool IsSentence() const { return kind == Kind::kString && Has(kInLanguage); }

  uint32_t text_offset() const { return static_cast<uint32_t>(value >> 32); }
  uint32_t text_size() const { return static_cast<uint32_t>(value); }
  void SetText(size_t offset, size_t size) { value = uint64_t{offset} << 32 | size; }
};

inline Node WithValue(Node node, uint64_t value) {
  node.value = value;
  return node;
}

// Whether two choices were drawn under the same constraints.
inline bool SameDomain(const Node& a, const Node& b) {
  return a.kind == b.kind && a.lo == b.lo && a.hi == b.hi && a.width == b.width && a.site == b.site;
}

// Whether one node can stand in for another.
inline bool SameType(const Node& a, const Node& b) {
  return a.tag.type == b.tag.type && a.IsSpan() == b.IsSpan() &&
         (a.kind == b.kind || (a.IsSpan() && a.tag.type != 0));
}

}  // namespace confute::internal

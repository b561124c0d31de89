// A recipe computes the choices of any number of elements from a few numbers. An element's choices
// depend only on its index, so a smaller size leaves a prefix, and a gap removes some elements
// without changing the others.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "engine/choice/supplier.h"

namespace confute::internal {

enum class ValuePattern : uint8_t {
  kLeast,
  kMost,
  kConstant,
  kAscending,
  kDescending,
  kAlternating,
  kFewValues,
  kRandom,
  kMixed,  // Each choice of an element takes one of the other patterns.
};
inline constexpr size_t kValuePatterns = static_cast<size_t>(ValuePattern::kMixed) + 1;

std::string_view NameOf(ValuePattern pattern);

inline constexpr size_t kMaxGaps = 8;
inline constexpr size_t kMaxOutliers = 4;

struct Gap {
  uint64_t start;
  uint64_t count;
};
using Gaps = absl::InlinedVector<Gap, kMaxGaps>;

// The index of the element at `position` once the gaps are removed. They must be sorted by start.
uint64_t IndexAt(std::span<const Gap> gaps, uint64_t position);

struct Recipe {
  struct Outlier {
    uint64_t index;
    ValuePattern pattern;
  };

  uint64_t size = 0;
  uint64_t max_size = 0;  // Ascending values cover their range in this many elements.
  uint64_t key = 0;
  ValuePattern pattern = ValuePattern::kLeast;
  uint64_t bits = 0;  // Values lie less than 2^bits from their simplest.
  Gaps gaps = {};
  absl::InlinedVector<Outlier, kMaxOutliers> outliers = {};

  // Only for a grid, whose `gaps` are of rows.
  uint64_t columns = 0;
  uint64_t row_stride = 0;  // The difference between the indices of adjacent rows.
  Gaps column_gaps = {};
};

class RecipeSupplier final : public Supplier {
 public:
  explicit RecipeSupplier(const Recipe& recipe);

  void BeginElement(uint64_t position);
  // Like BeginElement, but by index, so the element may lie in a gap.
  void BeginIndex(uint64_t index);
  // Overrides the recipe for the next choice.
  void ForceNextChoice(uint64_t value) { forced_choice_ = value; }

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  bool CanRetry() override;

  // Whether the recipe's `bits` have excluded any allowed value.
  bool has_narrowed() const { return has_narrowed_; }

 private:
  // Returns the pattern's value for the next choice, in [0, last].
  uint64_t NextOffset(uint64_t last);
  uint64_t AscendingOffset(uint64_t last) const;

  const Recipe& recipe_;
  uint64_t seed_;
  uint64_t index_ = 0;
  uint64_t field_ = 0;
  ValuePattern pattern_ = ValuePattern::kLeast;
  std::optional<uint64_t> forced_choice_;
  bool has_narrowed_ = false;
};

}  // namespace confute::internal

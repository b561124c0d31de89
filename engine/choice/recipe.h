// A recipe gives the choices of any number of elements. An element's depend only on its index, so a
// smaller size leaves a prefix, and a gap leaves out some elements and keeps the rest.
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
  kMixed,  // One of the others for each choice of an element.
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

// Which element comes at `position`, given gaps in the order of their starts.
uint64_t IndexAt(std::span<const Gap> gaps, uint64_t position);

struct Recipe {
  struct Outlier {
    uint64_t index;
    ValuePattern pattern;
  };

  uint64_t size = 0;
  uint64_t max_size = 0;  // Over which ascending values go through their range.
  uint64_t key = 0;
  ValuePattern pattern = ValuePattern::kLeast;
  uint64_t bits = 0;  // Values lie less than 2^bits from their simplest.
  Gaps gaps = {};
  absl::InlinedVector<Outlier, kMaxOutliers> outliers = {};

  // Only for a grid, whose `gaps` are of rows.
  uint64_t columns = 0;
  uint64_t row_stride = 0;  // From one row's indices to the next's.
  Gaps column_gaps = {};
};

class RecipeSupplier final : public Supplier {
 public:
  explicit RecipeSupplier(const Recipe& recipe);

  void BeginElement(uint64_t position);
  // The same for an element that may lie in a gap.
  void BeginIndex(uint64_t index);
  // The next choice is this, whatever the recipe says.
  void ForceNextChoice(uint64_t value) { forced_choice_ = value; }

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  bool CanRetry() override;

  bool has_narrowed() const { return has_narrowed_; }

 private:
  // In [0, last].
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

// Supplies random choices, which follow from a seed and a style.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/choice/supplier.h"
#include "engine/support/random.h"

namespace confute::internal {

struct RandomStyle {
  uint32_t scale = 20;               // About the longest that a list or string gets.
  bool favour_simple = false;        // Strongly prefer low ranks, as the shrinker wants.
  bool favour_edges = false;         // Prefer bounds and the like, so that a case has several.
  bool favour_huge = false;          // Make collections huge where they allow it.
  uint32_t huge_scale = UINT32_MAX;  // The size limit with `favour_huge`.
  uint32_t long_size = 0;            // If not zero, one list or string may get about this long.
};

class RandomSupplier final : public Supplier {
 public:
  RandomSupplier(uint64_t seed, RandomStyle style);

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  size_t ChooseSchedule(std::span<char> out) override;
  bool CanRetry() override { return budget_ > 0; }
  void Enter(const Node& span) override;
  void Leave() override;

  // Makes later numbers uniform, and the open list a little longer. This is for a case that nearly
  // repeated another, since many small choices may all give one value, as in a set.
  void SwitchToUniform();

 private:
  bool SpendBudget();
  void CreditElements(uint64_t count);
  uint64_t ExtraLength(const Node& node);
  uint64_t LongExtraLength(const Node& node);
  bool ReuseEarlierNumber(Node& node);
  uint64_t ChooseSize(const Node& node);

  Random random_;
  RandomStyle style_;
  uint64_t case_seed_;  // For NodeRule::sample.
  // Choices left for the current outermost draw and for the case. These limits end recursion.
  int64_t budget_ = 0;
  int64_t case_budget_;
  // Elements left for the huge parts of the case.
  int64_t huge_budget_;
  // For each open span: the elements still to come if it is a list, or else -1.
  std::vector<int64_t> open_spans_;
  uint32_t open_lists_ = 0;
  bool is_uniform_ = false;
  std::array<Node, 8> recent_numbers_{};
  size_t number_count_ = 0;
  std::span<const char> last_string_;
};

}  // namespace confute::internal

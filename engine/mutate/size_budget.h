// Bounds the share of a fuzzer's time that goes to large cases.
//
// Cost is counted from sizes, in about the time that a byte takes, so that a seeded run repeats.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine/choice/case.h"
#include "engine/support/random.h"

namespace confute::internal {

class SizeBudget {
 public:
  // Large beside the property's smallest case, which may itself hold an image.
  bool IsLarge(CaseView view) const { return CostOf(view) - kUsualCost > 2 * least_cost_; }
  bool IsLarge(std::string_view input) const {
    return static_cast<int64_t>(input.size()) - kUsualCost > 2 * least_cost_;
  }
  // Each has a credit of its own, so that blind mutations cannot starve the hints.
  bool allows_hints() const { return hint_credit_ > 0; }
  bool allows_mutations() const { return mutation_credit_ > 0; }

  void CountRun(CaseView view, bool was_hinted) {
    least_cost_ = std::min(least_cost_, CostOf(view));
    hint_credit_ = std::min(hint_credit_ + kIncome, kMaxHintCredit);
    mutation_credit_ = std::min(mutation_credit_ + kIncome, kMaxMutationCredit);
    if (IsLarge(view)) (was_hinted ? hint_credit_ : mutation_credit_) -= CostOf(view);
  }

  // Of a large entry that has no hints left. It is known by its ends, as even to hash it is slow.
  void Settle(std::string_view input) { settled_[KeyOf(input) % settled_.size()] = KeyOf(input); }
  bool IsSettled(std::string_view input) const {
    return IsLarge(input) && settled_[KeyOf(input) % settled_.size()] == KeyOf(input);
  }

 private:
  static constexpr int64_t kNodeCost = 16;
  static constexpr int64_t kUsualCost = 1 << 15;
  static constexpr int64_t kIncome = 256;
  static constexpr int64_t kMaxHintCredit = 1 << 28;  // Eight tries at a million integers.
  static constexpr int64_t kMaxMutationCredit = 1 << 24;

  static int64_t CostOf(CaseView view) {
    return kNodeCost * view.size() + static_cast<int64_t>(view.text.size());
  }

  static uint64_t KeyOf(std::string_view input) {
    const size_t end = std::min<size_t>(input.size(), 256);
    return HashBytes(input.substr(0, end),
                     HashBytes(input.substr(input.size() - end), input.size()));
  }

  std::array<uint64_t, 256> settled_{};
  int64_t least_cost_ = INT32_MAX;
  int64_t hint_credit_ = kMaxHintCredit;
  int64_t mutation_credit_ = kMaxMutationCredit;
};

}  // namespace confute::internal

// Bounds the share of a fuzzer's time that goes to large cases.
//
// Cost is estimated from sizes instead of being timed, so that a seeded run repeats. Its unit is
// about the time that one byte takes.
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
  // Size is relative to the property's smallest case, which may itself be as large as an image.
  bool IsLarge(CaseView view) const { return CostOf(view) - kUsualCost > 2 * least_cost_; }
  bool IsLarge(std::string_view input) const {
    return static_cast<int64_t>(input.size()) - kUsualCost > 2 * least_cost_;
  }
  // Hints have a credit of their own, so that random mutations cannot use it up.
  bool allows_hints() const { return hint_credit_ > 0; }
  bool allows_mutations() const { return mutation_credit_ > 0; }

  void CountRun(CaseView view, bool was_hinted) {
    least_cost_ = std::min(least_cost_, CostOf(view));
    hint_credit_ = std::min(hint_credit_ + kCreditPerRun, kMaxHintCredit);
    mutation_credit_ = std::min(mutation_credit_ + kCreditPerRun, kMaxMutationCredit);
    if (IsLarge(view)) (was_hinted ? hint_credit_ : mutation_credit_) -= CostOf(view);
  }

  // Whether a case or an input is large, and the credit for mutating large ones is spent.
  bool IsTooSlow(const auto& subject) const { return !allows_mutations() && IsLarge(subject); }

  // An entry that is too slow and has no hints left can be skipped without looking up its case.
  void NoteOutOfHints(std::string_view input) { keys_[KeyOf(input) % keys_.size()] = KeyOf(input); }
  bool ShouldSkip(std::string_view input) const {
    return IsTooSlow(input) && keys_[KeyOf(input) % keys_.size()] == KeyOf(input);
  }

 private:
  static constexpr int64_t kNodeCost = 16;
  static constexpr int64_t kUsualCost = 1 << 15;
  static constexpr int64_t kCreditPerRun = 256;
  static constexpr int64_t kMaxHintCredit = 1 << 28;  // Eight tries at a million integers.
  static constexpr int64_t kMaxMutationCredit = 1 << 24;

  static int64_t CostOf(CaseView view) {
    return kNodeCost * view.size() + static_cast<int64_t>(view.text.size());
  }

  // Only the ends are hashed, since hashing all of a large input is slow too.
  static uint64_t KeyOf(std::string_view input) {
    const size_t end = std::min<size_t>(input.size(), 256);
    return HashBytes(input.substr(0, end),
                     HashBytes(input.substr(input.size() - end), input.size()));
  }

  std::array<uint64_t, 256> keys_{};  // Of the large entries that have no hints left.
  int64_t least_cost_ = INT32_MAX;
  int64_t hint_credit_ = kMaxHintCredit;
  int64_t mutation_credit_ = kMaxMutationCredit;
};

}  // namespace confute::internal

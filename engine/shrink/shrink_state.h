// Holds the best case so far. Passes only propose edits; this class runs them, compares sizes,
// skips repeats and tests the goal. An edit that it accepts is a "gain", and any other is a "miss".
#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "absl/container/flat_hash_set.h"
#include "engine/choice/edit.h"
#include "engine/choice/tree.h"
#include "engine/codec/codec.h"
#include "engine/run/reruns.h"
#include "engine/shrink/failing_case.h"
#include "engine/shrink/goal.h"

namespace confute::internal {

class ShrinkState {
 public:
  ShrinkState(Runner& runner, const Goal& goal, const AttemptOptions& attempts, Case start,
              Clock::time_point deadline);

  // Every gain changes this tree in place. The nodes before the edit keep their ids.
  const Tree& best() const { return best_; }

  // Returns whether the edited case is smaller and meets the goal, and so is the new best.
  bool Try(const Edit& edit);
  // The same for a bounded run that was made elsewhere.
  bool Offer(Outcome outcome);

  const ComparisonLog& LogComparisons() {
    return runner_.LogComparisons(best_.view(), attempts_.run);
  }

  // Starts again from `start` with other options, and forgets which cases were tried.
  void Restart(const AttemptOptions& attempts, Case start);

  // Once this is true, Try runs nothing.
  bool IsOutOfTime() const;

  const Codec& codec() const { return CodecOf(runner_.property()); }
  const AttemptOptions& attempts() const { return attempts_; }
  uint64_t gains() const { return gains_; }
  // Whether a candidate that is no smaller is skipped before the body runs, and so costs little.
  bool screens_candidates() const { return !runner_.property().draws_in_body; }

  const FailingCases& other_failures() const { return other_failures_; }
  // The latest cases that passed or failed without meeting the goal, for the explainer.
  const std::deque<Case>& near_misses() const { return near_misses_; }

  // Called after every attempt, with whether it was a gain.
  std::function<void(bool)> on_attempt = [](bool /*is_gain*/) {};

 private:
  Runner& runner_;
  const Goal& goal_;
  AttemptOptions attempts_;
  Tree best_;
  Clock::time_point deadline_;
  uint64_t gains_ = 0;
  absl::flat_hash_set<uint64_t> tried_;
  FailingCases other_failures_;
  std::deque<Case> near_misses_;
};

}  // namespace confute::internal

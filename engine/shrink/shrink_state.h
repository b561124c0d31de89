// Every candidate goes through here. The gate owns the order, the cache, the budget and the test
// for "the same failure"; a pass only proposes.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "absl/container/flat_hash_set.h"
#include "engine/choice/edit.h"
#include "engine/choice/tree.h"
#include "engine/run/probe.h"
#include "engine/shrink/failing_case.h"

namespace confute::internal {

class ShrinkState {
 public:
  ShrinkState(ForkedRunner& runner, Probe probe, Case start, Clock::time_point deadline);

  // Changes in place with every gain, which leaves the ids before the edit as they were.
  const Tree& best() const { return best_; }

  // Returns whether the edited case is smaller and fails the same way, and so is the new best.
  bool Try(const Edit& edit);
  // The same for a bounded run that was made elsewhere.
  bool Offer(Outcome outcome);

  const ComparisonLog& LogComparisons() {
    return runner_.LogComparisons(best_.view(), probe_.options);
  }

  // Forgets all that was learnt, when it can no longer be trusted.
  void Restart(Probe probe, Case start);

  // Once this is true, Try runs nothing.
  bool IsOutOfTime() const;

  const ForkedRunner& runner() const { return runner_; }
  const Probe& probe() const { return probe_; }
  uint64_t gains() const { return gains_; }
  // Whether a candidate that is no smaller is turned away before the body runs.
  bool screens_candidates() const { return !runner_.property().draws_in_body; }

  const FailingCases& other_failures() const { return other_failures_; }
  // The latest cases that passed or failed in another way.
  const std::deque<Case>& near_misses() const { return near_misses_; }

  // Called after every attempt, with whether it was a gain.
  std::function<void(bool)> on_attempt = [](bool /*is_gain*/) {};

 private:
  void KeepNearMiss(Case recorded);

  ForkedRunner& runner_;
  Probe probe_;
  Tree best_;
  Clock::time_point deadline_;
  uint64_t gains_ = 0;
  absl::flat_hash_set<uint64_t> tried_;
  FailingCases other_failures_;
  std::deque<Case> near_misses_;
};

}  // namespace confute::internal

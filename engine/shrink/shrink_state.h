// Holds the best case so far. Passes only propose edits; this class runs them, compares sizes,
// skips repeats and tests the goal. An edit that it accepts is a "gain", and any other is a "miss".
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>

#include "absl/container/flat_hash_set.h"
#include "engine/choice/edit.h"
#include "engine/choice/tree.h"
#include "engine/codec/codec.h"
#include "engine/run/reruns.h"
#include "engine/shrink/failing_case.h"
#include "engine/shrink/goal.h"

namespace confute::internal {

// Corrects what an edit has spoiled elsewhere in its case, going by the comparisons of its run.
class Repairer {
 public:
  virtual ~Repairer() = default;

  virtual void Start() = 0;
  // Takes a miss, and returns the next case to run or null.
  virtual const Case* Next(CaseView miss, const ComparisonLog& log) = 0;
};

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

  // Returns whether the edited case meets the goal. It may be larger, and never becomes the best.
  bool Probe(const Edit& edit);

  // Makes it the best if it meets the goal, though it is larger. No pass may lead back from there.
  bool Adopt(const Edit& edit);

  const ComparisonLog& LogComparisons() { return LogComparisons(best_.view()); }
  const ComparisonLog& LogComparisons(CaseView view) {
    return runner_.LogComparisons(view, attempts_.run);
  }

  // Starts again from `start` with other options, and forgets which cases were tried.
  void Restart(const AttemptOptions& attempts, Case start);

  // Has later misses repaired, and lets the earlier ones be tried again.
  void SetRepairer(std::unique_ptr<Repairer> repairer);
  const Repairer* repairer() const { return repairer_.get(); }

  // Once this is true, Try runs nothing.
  bool IsOutOfTime() const;

  const Codec& codec() const { return CodecOf(runner_.property()); }
  const Definitions& definitions() const { return runner_.memory().definitions; }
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
  Outcome AttemptUnbounded(const Edit& edit);
  Outcome AttemptAndRepair(CaseView script, AttemptOptions attempts);

  Runner& runner_;
  const Goal& goal_;
  AttemptOptions attempts_;
  Tree best_;
  Clock::time_point deadline_;
  uint64_t gains_ = 0;
  absl::flat_hash_set<uint64_t> tried_;
  std::unique_ptr<Repairer> repairer_;
  FailingCases other_failures_;
  std::deque<Case> near_misses_;
};

}  // namespace confute::internal

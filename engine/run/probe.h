// Asks whether a case still fails in a given way, as patiently as that failure needs.
#pragma once

#include <cstdint>

#include "engine/worker/forked_runner.h"

namespace confute::internal {

struct Probe {
  Failure failure;
  RunOptions options;
  uint32_t tries = 1;  // More for a flaky failure: a pass is believed only after this many.

  Outcome Run(ForkedRunner& runner, CaseView script, const ReplayOptions& replay = {}) const {
    Outcome outcome = runner.Replay(script, options, replay);
    RunOptions again = options;
    again.repeat_group = 0;
    for (uint32_t i = 1; i < tries && outcome.verdict == Verdict::kPassed; ++i) {
      outcome = runner.Replay(script, again, replay);
    }
    return outcome;
  }
};

// Whether each failing run takes as long as some limit allows.
inline bool IsSlowToFail(const Failure& failure) {
  return failure.kind == FailureKind::kTimeout || failure.kind == FailureKind::kOutOfMemory;
}

// About how many passing calls an attempt is worth. Budgets count these and not seconds, so that a
// seeded run repeats exactly.
inline uint64_t CostOf(const Outcome& outcome) {
  if (!outcome.failed()) return 1;
  if (IsSlowToFail(outcome.failure)) return 5000;
  if (outcome.failure.kind == FailureKind::kLeak) return 500;
  return outcome.ended_worker ? 100 : 2;
}

}  // namespace confute::internal

// Runs a case more than once, since a failure may be flaky.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/run/runner.h"

namespace confute::internal {

struct FailureRate {
  uint32_t failures = 0;
  uint32_t runs = 0;

  bool always() const { return failures == runs; }
};

struct RerunLimits {
  uint32_t max_runs;
  Duration max_time = Duration::max();
  uint32_t min_runs = 1;  // These are made even if time runs out.
};

// Calls `fails` until a limit is reached or `is_enough` says so.
FailureRate MeasureRate(
    const RerunLimits& limits, absl::FunctionRef<bool()> fails,
    absl::FunctionRef<bool(FailureRate)> is_enough = [](FailureRate) { return false; });

// Returns the first outcome that is not a pass, or else the last.
Outcome RerunWhilePassing(const RerunLimits& limits, absl::FunctionRef<Outcome()> run);

// How to find out whether a case fails.
struct AttemptOptions {
  RunOptions run;
  uint32_t tries = 1;  // More for a flaky failure: a pass is believed only after this many.
};

Outcome Attempt(Runner& runner, const RunnerInput& input, AttemptOptions options);

}  // namespace confute::internal

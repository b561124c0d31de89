#include "engine/run/reruns.h"

namespace confute::internal {

FailureRate MeasureRate(const RerunLimits& limits, absl::FunctionRef<bool()> fails,
                        absl::FunctionRef<bool(FailureRate)> is_enough) {
  const Clock::time_point start = Clock::now();
  FailureRate rate;
  while (rate.runs < limits.max_runs &&
         (rate.runs < limits.min_runs || Clock::now() - start < limits.max_time)) {
    rate.failures += fails() ? 1 : 0;
    ++rate.runs;
    if (is_enough(rate)) break;
  }
  return rate;
}

Outcome RerunWhilePassing(const RerunLimits& limits, absl::FunctionRef<Outcome()> run) {
  Outcome outcome;
  MeasureRate(
      limits, [&] { return (outcome = run()).verdict != Verdict::kPassed; },
      [](FailureRate rate) { return rate.failures > 0; });
  return outcome;
}

Outcome Attempt(Runner& runner, const RunnerInput& input, AttemptOptions options) {
  return RerunWhilePassing({.max_runs = options.tries}, [&] {
    Outcome outcome = runner.Run(input, options.run);
    options.run.repeat_group = 0;  // Or the next try would be skipped as a repeat.
    return outcome;
  });
}

}  // namespace confute::internal

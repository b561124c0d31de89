#include "engine/shrink/failure_shrinker.h"

#include <algorithm>
#include <cmath>

namespace confute::internal {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// Attempts wait only this long for a hang. The result is verified with the user's own limit.
constexpr Duration kShortTimeLimit = milliseconds(100);
constexpr Duration kUnexpectedHangLimit = seconds(1);

constexpr uint32_t kRateRuns = 100;
constexpr Duration kMaxMeasureTime = seconds(2);
constexpr uint32_t kMaxTries = 100;

Duration FirstTimeLimit(const FailingCase& start, Duration time_limit) {
  if (start.failure.kind == FailureKind::kOutOfMemory) return time_limit;
  if (start.failure.kind == FailureKind::kTimeout) return std::min(kShortTimeLimit, time_limit);
  return std::min(std::max(kUnexpectedHangLimit, 10 * start.time), time_limit);
}

class FailureVerifier final : public Verifier {
 public:
  FailureVerifier(Runner& runner, const Goal& goal, const FailingCase& start,
                  const FailureShrinkOptions& options)
      : runner_(runner), goal_(goal), options_(options), trusted_(start) {}

  // Measures how often the best case fails, in a used process ("warm") and in fresh ones. If
  // attempts would judge it differently, restarts with a longer limit, fresh processes or retries.
  bool Verify(ShrinkState& state) override {
    AttemptOptions attempts = state.attempts();
    RunOptions& run = attempts.run;
    const FailureKind kind = trusted_.failure.kind;
    const bool is_slow = IsSlowToFail(trusted_.failure);
    const uint32_t warm_runs = kind == FailureKind::kCheck ? 24 : 5;
    const FailureRate warm =
        Measure(state.best(), is_slow || run.fresh ? 0 : warm_runs, /*fresh=*/false);
    FailureRate fresh = Measure(state.best(), is_slow ? 1 : 3, /*fresh=*/true);
    if (!is_slow && (!warm.always() || !fresh.always() || attempts.tries > 1))
      fresh = Measure(state.best(), kRateRuns, /*fresh=*/true);
    if (fresh.failures > 0) rate_ = fresh;

    const Duration long_limit = options_.time_limit + options_.time_limit / 2;
    if (fresh.failures == 0 && kind == FailureKind::kTimeout && run.time_limit < long_limit) {
      run.time_limit = std::min(8 * run.time_limit, long_limit);
    } else if (!run.fresh && (fresh.failures == 0 || (fresh.always() && !warm.always()))) {
      run.fresh = true;
    } else if (fresh.failures > 0 && !fresh.always() && attempts.tries == 1) {
      // With this many tries, a failing candidate is overlooked about once in a thousand.
      const double pass_rate = 1 - static_cast<double>(fresh.failures) / fresh.runs;
      attempts.tries = std::clamp(static_cast<uint32_t>(std::log(0.001) / std::log(pass_rate)) + 1,
                                  2U, kMaxTries);
    } else {
      return true;
    }
    state.Restart(attempts, trusted_.best);
    return false;
  }

  void OnVerified(const Shrunk& shrunk) override {
    if (options_.on_verified) options_.on_verified(Trusted(shrunk));
  }

  ShrunkFailure Trusted(Shrunk shrunk) const {
    shrunk.best = trusted_.best;
    return {std::move(shrunk), trusted_.failure, rate_};
  }

 private:
  FailureRate Measure(const Tree& best, uint32_t runs, bool fresh) {
    RunOptions run = {.time_limit = options_.time_limit,
                      .fresh = fresh,
                      .is_interruptible = IsSlowToFail(trusted_.failure)};
    goal_.Prepare(run);
    return MeasureRate({runs, kMaxMeasureTime}, [&] {
      const Outcome outcome = runner_.RunCase(best.view(), run);
      // A run that Ctrl-C interrupted had not finished, so it counts as a hang.
      if (!goal_.Holds(outcome) && outcome.verdict != Verdict::kSkipped) return false;
      if (fresh) trusted_ = {outcome.failed() ? outcome.failure : trusted_.failure, best.content()};
      return true;
    });
  }

  Runner& runner_;
  const Goal& goal_;
  const FailureShrinkOptions& options_;
  FailingCase trusted_;  // The best case that has failed in a fresh process.
  FailureRate rate_;
};

}  // namespace

ShrunkFailure ShrinkFailure(std::span<Runner* const> runners, const Goal& goal,
                            const FailingCase& start, const FailureShrinkOptions& options) {
  FailureVerifier verifier(*runners.front(), goal, start, options);
  Shrunk shrunk =
      Shrink(runners, goal, start.best, {{.time_limit = FirstTimeLimit(start, options.time_limit)}},
             options.shrink, options.verifies ? &verifier : nullptr);
  return options.verifies ? verifier.Trusted(std::move(shrunk))
                          : ShrunkFailure{std::move(shrunk), start.failure, {}};
}

}  // namespace confute::internal

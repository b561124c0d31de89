#include "engine/stress/counterexample.h"

#include "engine/diagnose/diagnoser.h"
#include "engine/process/interrupt.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr SearchPatience kStressPatience = {.calls = 300, .time = milliseconds(1500)};
constexpr Duration kExplainingTime = seconds(4);
constexpr uint32_t kVariantsPerClaim = 30;

// A shrunk test must take this many time limits, so that it also fails on a faster machine.
constexpr int kTimeLimitMargin = 2;
// An endless loop is shrunk with this limit, which makes each attempt cheap.
constexpr Duration kHangLimit = milliseconds(100);

constexpr uint32_t kMaxConfirmations = 10;
constexpr Duration kConfirmationTime = milliseconds(200);

class TestShrinker {
 public:
  TestShrinker(StressRunner& runner, const TestResult& original, const StressOptions& options,
               uint64_t seed, Progress& progress)
      : runner_(runner),
        original_(original),
        time_limit_(options.limits.time),
        deadline_(Clock::now() + options.shrink_time),
        seed_(seed),
        progress_(progress),
        test_(original) {}

  Counterexample Run() {
    progress_.Show(Format("{} on an input of {}; shrinking", NameOf(original_.verdict),
                          Count(original_.input.size(), "byte")),
                   true);
    const bool is_slow = original_.verdict == JudgeVerdict::kTimeLimit;
    ShrunkFailure shrunk = is_slow ? ShrinkSlowTest() : ShrinkWithin(time_limit_, deadline_);
    if (!is_slow) is_reproducible_ = Confirm(shrunk.best, time_limit_);
    shrunk.best = test_.outcome.recorded;
    shrunk.failure = test_.outcome.failure;
    shrunk.rate = rate_;
    if (!is_reproducible_) {
      shrunk.is_finished = false;
      shrunk.calls.last_gain = 0;
    }

    DiagnosisSteps steps = {runner_.run_options(), std::nullopt, progress_.Callback()};
    steps.describe.skip_body = true;
    // A slow test is not explained, because every variant would take the whole time limit.
    if (is_reproducible_ && rate_.always() && !is_slow && !IsInterrupted() &&
        runner_.has_generator())
      steps.explain =
          ExplainOptions{.seed = seed_, .budget = kExplainingTime, .evidence = kVariantsPerClaim};
    Bug bug = Diagnose(runner_.runner(), SameFailure(shrunk.failure), shrunk, steps);
    bug.is_reproducible = is_reproducible_;
    return {std::move(test_), std::move(bug)};
  }

 private:
  // First assumes an endless loop, which is cheap to shrink.
  ShrunkFailure ShrinkSlowTest() {
    const Duration robust_limit = kTimeLimitMargin * time_limit_;
    if (kHangLimit < robust_limit) {
      ShrunkFailure hang = ShrinkWithin(kHangLimit, Clock::now() + (deadline_ - Clock::now()) / 4);
      if (IsInterrupted()) hang.calls.last_gain = 0;
      if (IsInterrupted() || Confirm(hang.best, robust_limit)) return hang;
    }
    ShrunkFailure slow = ShrinkWithin(robust_limit, deadline_);
    // The original test is already confirmed, and is reported unless the shrunk one is too.
    if (slow.calls.last_gain > 0) is_reproducible_ = Confirm(slow.best, time_limit_);
    rate_ = {};
    return slow;
  }

  ShrunkFailure ShrinkWithin(Duration time_limit, Clock::time_point deadline) {
    runner_.SetMode({.time_limit = time_limit, .skips_set_up_errors = true});
    Runner* const runner = &runner_.runner();
    const Outcome& start = original_.outcome;
    const auto on_progress = [&](CaseView /*best*/, uint64_t calls) {
      if (Clock::now() < next_update_) return;
      next_update_ = Clock::now() + milliseconds(100);
      progress_.Show(Format("shrinking: {} tried", Count(calls, "test")), false);
    };
    return ShrinkFailure({&runner, 1}, SameFailure(start.failure),
                         {start.failure, start.recorded, start.time},
                         {.shrink = {.seed = seed_,
                                     .max_time = deadline - Clock::now(),
                                     .patience = kStressPatience,
                                     .on_progress = on_progress},
                          .time_limit = runner_.run_options().time_limit,
                          .verifies = false});
  }

  // Runs a test again, several times if that is cheap, and keeps it if it fails as the original.
  bool Confirm(CaseView script, Duration time_limit) {
    runner_.SetMode({.time_limit = time_limit, .skips_set_up_errors = true});
    const FailureRate rate = MeasureRate({kMaxConfirmations, kConfirmationTime}, [&] {
      TestResult result = runner_.TryAgain(script);
      if (result.verdict != original_.verdict) return false;
      test_ = std::move(result);
      return true;
    });
    if (rate.failures > 0) rate_ = rate;
    return rate.failures > 0;
  }

  StressRunner& runner_;
  const TestResult& original_;
  Duration time_limit_;
  Clock::time_point deadline_;
  uint64_t seed_;
  Progress& progress_;
  Clock::time_point next_update_;
  TestResult test_;  // The last test that was confirmed to fail.
  FailureRate rate_;
  bool is_reproducible_ = true;
};

}  // namespace

Counterexample ShrinkTest(StressRunner& runner, const TestResult& original,
                          const StressOptions& options, uint64_t seed, Progress& progress) {
  return TestShrinker(runner, original, options, seed, progress).Run();
}

}  // namespace confute::internal

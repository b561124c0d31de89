#include "engine/stress/counterexample.h"

#include "engine/codec/encoder.h"
#include "engine/explain/explainer.h"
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
        result_{original, Bug(), {}} {}

  Counterexample Run() {
    progress_.Show(Format("{} on an input of {}; shrinking", NameOf(original_.verdict()),
                          Count(original_.input.size(), "byte")),
                   true);
    Bug& bug = result_.bug;
    const bool is_slow = original_.verdict() == JudgeVerdict::kTimeLimit;
    const ShrunkFailure shrunk = is_slow ? ShrinkSlowTest() : ShrinkWithin(time_limit_, deadline_);
    if (!is_slow) bug.is_reproducible = Confirm(shrunk.best, time_limit_);
    bug.is_minimal = shrunk.is_finished && bug.is_reproducible;
    bug.calls = shrunk.calls;
    if (!bug.is_reproducible) bug.calls.last_gain = 0;
    Describe();
    bug.explanation.is_complete = !IsInterrupted();
    // Every variant of a slow test would take the whole limit.
    if (bug.is_reproducible && bug.rate.always() && !is_slow && !IsInterrupted()) {
      progress_.Show("finding out which values matter", true);
      bug.explanation =
          Explain(runner_.runner(), SameFailure(shrunk.failure), shrunk, bug.shrunk.values,
                  {.seed = seed_, .budget = kExplainingTime, .evidence = kVariantsPerClaim});
    }
    return std::move(result_);
  }

 private:
  ShrunkFailure ShrinkSlowTest() {
    const Duration robust_limit = kTimeLimitMargin * time_limit_;
    if (kHangLimit < robust_limit) {
      ShrunkFailure hang = ShrinkWithin(kHangLimit, Clock::now() + (deadline_ - Clock::now()) / 4);
      if (IsInterrupted()) hang.calls.last_gain = 0;
      if (IsInterrupted() || Confirm(hang.best, robust_limit)) return hang;
    }
    ShrunkFailure slow = ShrinkWithin(robust_limit, deadline_);
    // The original is confirmed already, and is what the report has unless this succeeds.
    if (slow.calls.last_gain > 0) result_.bug.is_reproducible = Confirm(slow.best, time_limit_);
    result_.bug.rate = {};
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
      if (result.verdict() != original_.verdict()) return false;
      result_.test = std::move(result);
      return true;
    });
    if (rate.failures > 0) result_.bug.rate = rate;
    return rate.failures > 0;
  }

  void Describe() {
    const Outcome& failed = result_.test.outcome;
    RunOptions run = runner_.run_options();
    run.describe = run.skip_body = true;
    run.is_interruptible = false;
    Outcome described = runner_.runner().RunCase(failed.recorded, run);
    result_.bug.failure = failed.failure;
    result_.bug.input = Encode(failed.recorded);
    result_.bug.trace = std::move(described.trace);
    result_.attachments = std::move(described.attachments);
    result_.bug.shrunk = {Tree(std::move(described.recorded)), std::move(described.values)};
  }

  StressRunner& runner_;
  const TestResult& original_;
  Duration time_limit_;
  Clock::time_point deadline_;
  uint64_t seed_;
  Progress& progress_;
  Clock::time_point next_update_;
  Counterexample result_;
};

}  // namespace

Counterexample ShrinkTest(StressRunner& runner, const TestResult& original,
                          const StressOptions& options, uint64_t seed, Progress& progress) {
  return TestShrinker(runner, original, options, seed, progress).Run();
}

}  // namespace confute::internal

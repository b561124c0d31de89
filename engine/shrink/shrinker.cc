#include "engine/shrink/shrinker.h"

#include <algorithm>
#include <cmath>

#include "engine/choice/node_types.h"
#include "engine/choice/size.h"
#include "engine/features/adopted/loop_passes.h"
#include "engine/process/interrupt.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/redraws.h"

namespace confute::internal {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// The random search also gives up after drawing this much without a gain.
constexpr uint64_t kPatienceInTries = 40'000;
constexpr uint64_t kPatienceInNodes = 2'000'000;

constexpr uint64_t kMaxBatch = 2000;
constexpr Duration kBatchTime = milliseconds(100);

// Attempts wait far less than the user's limit for a hang, and the result is checked against that.
constexpr Duration kShortTimeLimit = milliseconds(100);
constexpr Duration kUnexpectedHangLimit = seconds(1);

constexpr uint32_t kRateRuns = 100;
constexpr Duration kMaxMeasureTime = seconds(2);
constexpr uint32_t kMaxTries = 100;

class Shrinker {
 public:
  Shrinker(std::span<ForkedRunner* const> runners, const FailingCase& start,
           const ShrinkOptions& options)
      : runners_(runners),
        runner_(*runners.front()),
        options_(options),
        first_call_(CallsEver()),
        trusted_(start),
        state_(runner_, FirstProbe(start), FillShortRead(runner_, FirstProbe(start), start.best),
               Clock::now() + options.budget.value_or(options.max_time)) {
    state_.on_attempt = [this](bool is_gain) {
      if (is_gain) calls_.last_gain = Calls();
      if (options_.on_progress) options_.on_progress(state_.best().view(), Calls());
    };
  }

  Shrunk Run() {
    RunPasses();
    calls_.first_fixed_point = Calls();
    while (true) {
      while (!Verify()) RunPasses();
      AnnounceFixedPoint();
      const uint64_t verified_gains = state_.gains();
      while (options_.use_redraws && SearchAtRandom()) RunPasses();
      if (state_.gains() == verified_gains || Verify()) break;
      RunPasses();
    }
    return Result();
  }

 private:
  Shrunk Result() {
    calls_.total = Calls();
    Probe probe = state_.probe();
    probe.failure = trusted_.failure;
    return {.best = trusted_.best,
            .probe = probe,
            .calls = calls_,
            .is_finished = is_at_fixed_point_ && !IsInterrupted(),
            .rate = rate_,
            .other_failures = state_.other_failures(),
            .near_misses = {state_.near_misses().begin(), state_.near_misses().end()}};
  }

  void AnnounceFixedPoint() {
    if (!options_.on_fixed_point || state_.IsOutOfTime()) return;
    const uint64_t calls = Calls();
    options_.on_fixed_point(Result());
    first_call_ += Calls() - calls;
  }

  const Failure& failure() const { return state_.probe().failure; }

  uint64_t CallsEver() const {
    uint64_t calls = 0;
    for (const ForkedRunner* runner : runners_) calls += runner->calls();
    return calls;
  }
  uint64_t Calls() const { return CallsEver() - first_call_; }

  Probe FirstProbe(const FailingCase& start) const {
    const FailureKind kind = start.failure.kind;
    Duration limit = std::max(kUnexpectedHangLimit, 10 * start.time);
    if (kind == FailureKind::kTimeout) limit = kShortTimeLimit;
    if (kind == FailureKind::kOutOfMemory) limit = options_.time_limit;
    return {start.failure,
            {.time_limit = std::min(limit, options_.time_limit),
             .check_leaks = kind == FailureKind::kLeak}};
  }

  void RunPasses() {
    for (int tier = 0;
         options_.use_passes && tier <= std::end(kPasses)[-1].tier && !state_.IsOutOfTime();) {
      const uint64_t gains = state_.gains();
      for (const Pass& pass : kPasses) {
        if (pass.tier == tier) pass.run(state_);
      }
      tier = state_.gains() == gains ? tier + 1 : 0;
    }
    is_at_fixed_point_ = !state_.IsOutOfTime();
  }

  bool CouldBeSimpler() const {
    const auto nodes = state_.best().view().nodes;
    return std::any_of(nodes.begin(), nodes.end(), [](const Node& node) {
      return RankOf(node) != Rank() || (node.IsValue() && node.extent > 0);
    });
  }

  // Returns at the first gain.
  bool SearchAtRandom() {
    const uint64_t nodes = state_.best().size() + Length(state_.best().view()) / ExpandedLength(1);
    const uint64_t max_tries = std::min(kPatienceInTries, kPatienceInNodes / (nodes + 1) + 1);
    const Clock::time_point start = Clock::now();
    const uint64_t first_call = Calls();
    const uint64_t first_try = runner_.tries();
    uint64_t extra_cost = 0;
    const auto is_patient = [&] {
      const uint64_t cost = (Calls() - first_call + extra_cost) / runners_.size();
      return options_.budget ||
             (runner_.tries() - first_try < max_tries && cost < options_.patience.calls &&
              Clock::now() - start < options_.patience.time);
    };
    for (ForkedRunner* runner : runners_) runner->SetBound(state_.best().view());
    next_redraw_ = 0;
    bool has_gained = false;
    while (!has_gained && CouldBeSimpler() && !state_.IsOutOfTime() && is_patient()) {
      for (Outcome& outcome : RunBatches()) {
        extra_cost += CostOf(outcome) + (state_.probe().options.fresh ? 100 : 0);
        if (!outcome.failed()) outcome.verdict = Verdict::kSkipped;
        has_gained |= state_.Offer(std::move(outcome));
      }
    }
    return has_gained;
  }

  // A candidate depends only on the seed and its index, so where batches end does not matter.
  std::vector<Outcome> RunBatches() {
    RunOptions run = state_.probe().options;
    if (state_.probe().tries > 1) run.repeat_group = 0;
    const uint64_t first_try = runner_.tries();
    for (size_t job = 0; job < runners_.size(); ++job) {
      runners_[job]->StartSearch({.propose = ProposeRedraw,
                                  .seed = Combine(Combine(options_.seed, job), state_.gains()),
                                  .first_index = next_redraw_,
                                  .max_tries = run.fresh ? 1 : kMaxBatch,
                                  .max_time = kBatchTime},
                                 run);
    }
    std::vector<Outcome> outcomes;
    for (ForkedRunner* runner : runners_) outcomes.push_back(runner->Finish());
    next_redraw_ += runners_.size() == 1 ? runner_.tries() - first_try : kMaxBatch;
    return outcomes;
  }

  FailureRate Measure(uint32_t runs, bool fresh) {
    RunOptions run = {.time_limit = options_.time_limit,
                      .fresh = fresh,
                      .check_leaks = state_.probe().options.check_leaks,
                      .is_interruptible = IsSlowToFail(failure())};
    FailureRate rate;
    const Clock::time_point deadline = Clock::now() + kMaxMeasureTime;
    for (; rate.runs < runs && (rate.runs == 0 || Clock::now() < deadline); ++rate.runs) {
      const Outcome outcome = runner_.Replay(state_.best().view(), run);
      // An interrupted run was still going.
      if (!outcome.FailedAs(failure()) && outcome.verdict != Verdict::kSkipped) continue;
      ++rate.failures;
      if (fresh)
        trusted_ = {outcome.failed() ? outcome.failure : failure(), state_.best().content()};
    }
    return rate;
  }

  // Attempts cut corners: they share a process, run once, and wait only briefly. This checks the
  // best case without cutting any. If one mattered it is given up, and shrinking must go on.
  bool Verify() {
    if (!options_.verifies) {
      trusted_.best = state_.best().content();
      return true;
    }
    Probe probe = state_.probe();
    const bool is_slow = IsSlowToFail(failure());
    const bool is_cheap = failure().kind == FailureKind::kCheck;
    const FailureRate warm = Measure(is_slow || probe.options.fresh ? 0 : is_cheap ? 24 : 5, false);
    FailureRate fresh = Measure(is_slow ? 1 : 3, true);
    if (!is_slow && (!warm.always() || !fresh.always() || probe.tries > 1))
      fresh = Measure(kRateRuns, true);

    if (fresh.failures > 0) rate_ = fresh;
    const Duration long_limit = options_.time_limit + options_.time_limit / 2;
    if (fresh.failures == 0 && failure().kind == FailureKind::kTimeout &&
        probe.options.time_limit < long_limit) {
      probe.options.time_limit = std::min(8 * probe.options.time_limit, long_limit);
    } else if (!probe.options.fresh &&
               (fresh.failures == 0 || (fresh.always() && !warm.always()))) {
      probe.options.fresh = true;
    } else if (fresh.failures > 0 && !fresh.always() && probe.tries == 1) {
      // Enough that a failing candidate is missed about once in a thousand.
      const double pass_rate = 1 - static_cast<double>(fresh.failures) / fresh.runs;
      probe.tries = std::clamp(static_cast<uint32_t>(std::log(0.001) / std::log(pass_rate)) + 1, 2U,
                               kMaxTries);
    } else {
      return true;
    }
    state_.Restart(probe, trusted_.best);
    is_at_fixed_point_ = false;
    return state_.IsOutOfTime();
  }

  std::span<ForkedRunner* const> runners_;
  ForkedRunner& runner_;
  const ShrinkOptions& options_;
  uint64_t first_call_;
  FailingCase trusted_;  // The best case that has failed in a fresh process.
  ShrinkState state_;
  ShrinkCalls calls_;
  FailureRate rate_;
  uint64_t next_redraw_ = 0;
  bool is_at_fixed_point_ = false;
};

}  // namespace

Shrunk Shrink(std::span<ForkedRunner* const> runners, const FailingCase& start,
              const ShrinkOptions& options) {
  return Shrinker(runners, start, options).Run();
}

}  // namespace confute::internal

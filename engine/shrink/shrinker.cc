#include "engine/shrink/shrinker.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "engine/choice/size.h"
#include "engine/process/interrupt.h"
#include "engine/shrink/passes.h"

namespace confute::internal {
namespace {

using std::chrono::milliseconds;

// The random search also gives up after drawing this many cases or nodes without a gain.
constexpr uint64_t kPatienceInTries = 40'000;
constexpr uint64_t kPatienceInNodes = 2'000'000;

constexpr uint64_t kMaxBatch = 2000;
constexpr Duration kBatchTime = milliseconds(100);

// An input that ran out leaves values that no edit can reach. See Codec::Pad.
Case PaddedIfPossible(Runner& runner, const Goal& goal, const AttemptOptions& attempts,
                      Case start) {
  const std::optional<Case> padded = CodecOf(runner.property()).Pad(start);
  if (!padded) return start;
  Outcome outcome = Attempt(runner, EditedCase{*padded}, attempts);
  return std::move(goal.Holds(outcome) ? outcome.recorded : start);
}

class Shrinker {
 public:
  Shrinker(std::span<Runner* const> runners, const Goal& goal, Case start,
           const AttemptOptions& attempts, const ShrinkOptions& options, Verifier* verifier)
      : runners_(runners),
        runner_(*runners.front()),
        options_(options),
        verifier_(verifier),
        passes_(PassesFor(runner_.property(), options.passes)),
        first_call_(CallsEver()),
        state_(runner_, goal, attempts, PaddedIfPossible(runner_, goal, attempts, std::move(start)),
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
    return {.best = state_.best().content(),
            .attempts = state_.attempts(),
            .calls = calls_,
            .is_finished = is_at_fixed_point_ && !IsInterrupted(),
            .other_failures = state_.other_failures(),
            .near_misses = {state_.near_misses().begin(), state_.near_misses().end()}};
  }

  void AnnounceFixedPoint() {
    if (verifier_ == nullptr || state_.IsOutOfTime()) return;
    const uint64_t calls = Calls();
    verifier_->OnVerified(Result());
    first_call_ += Calls() - calls;
  }

  uint64_t CallsEver() const {
    uint64_t calls = 0;
    for (const Runner* runner : runners_) calls += runner->memory().calls;
    return calls;
  }
  uint64_t Calls() const { return CallsEver() - first_call_; }

  void RunPasses() {
    int last_tier = 0;
    for (const Pass& pass : passes_) last_tier = std::max(last_tier, pass.tier);
    for (int tier = 0; tier <= last_tier && !state_.IsOutOfTime();) {
      const uint64_t gains = state_.gains();
      for (const Pass& pass : passes_) {
        if (pass.tier == tier) pass.run(state_);
      }
      tier = state_.gains() == gains ? tier + 1 : 0;
    }
    is_at_fixed_point_ = !state_.IsOutOfTime();
  }

  bool CouldBeSimpler() const {
    return absl::c_any_of(state_.best().content().nodes, [](const Node& node) {
      return RankOf(node) != Rank() || (node.IsValue() && node.extent > 0);
    });
  }

  // Runs batches of redraws until one gains or patience runs out. Returns whether one gained.
  bool SearchAtRandom() {
    const uint64_t nodes = state_.best().size() + CountExpandedElements(state_.best().view());
    const uint64_t max_tries = std::min(kPatienceInTries, kPatienceInNodes / (nodes + 1) + 1);
    const Clock::time_point start = Clock::now();
    const uint64_t first_call = Calls();
    const uint64_t first_try = runner_.memory().tries;
    uint64_t extra_cost = 0;
    const auto is_patient = [&] {
      const uint64_t cost = (Calls() - first_call + extra_cost) / runners_.size();
      return options_.budget ||
             (runner_.memory().tries - first_try < max_tries && cost < options_.patience.calls &&
              Clock::now() - start < options_.patience.time);
    };
    for (Runner* runner : runners_) runner->SetBound(state_.best().view());
    next_redraw_ = 0;
    bool has_gained = false;
    while (!has_gained && CouldBeSimpler() && !state_.IsOutOfTime() && is_patient()) {
      for (Outcome& outcome : RunBatches()) {
        extra_cost += CostOf(outcome) + (state_.attempts().run.fresh ? 100 : 0);
        // A batch with no failure may have skipped or cut short the case that it recorded last.
        if (!outcome.failed()) outcome.verdict = Verdict::kSkipped;
        has_gained |= state_.Offer(std::move(outcome));
      }
    }
    return has_gained;
  }

  // A candidate depends only on the seed and its index, so where batches end does not matter.
  std::vector<Outcome> RunBatches() {
    RunOptions run = state_.attempts().run;
    if (state_.attempts().tries > 1) run.repeat_group = 0;
    const uint64_t first_try = runner_.memory().tries;
    for (size_t job = 0; job < runners_.size(); ++job) {
      runners_[job]->Start(Search{.propose = ProposeRedraw,
                                  .seed = Combine(Combine(options_.seed, job), state_.gains()),
                                  .first_index = next_redraw_,
                                  .max_tries = run.fresh ? 1 : kMaxBatch,
                                  .max_time = kBatchTime},
                           run);
    }
    std::vector<Outcome> outcomes;
    for (Runner* runner : runners_) outcomes.push_back(runner->Finish());
    next_redraw_ += runners_.size() == 1 ? runner_.memory().tries - first_try : kMaxBatch;
    return outcomes;
  }

  // Returns whether shrinking may stop here.
  bool Verify() {
    if (verifier_ == nullptr || verifier_->Verify(state_)) return true;
    is_at_fixed_point_ = false;
    return state_.IsOutOfTime();
  }

  std::span<Runner* const> runners_;
  Runner& runner_;
  const ShrinkOptions& options_;
  Verifier* verifier_;
  std::vector<Pass> passes_;
  uint64_t first_call_;
  ShrinkState state_;
  ShrinkCalls calls_;
  uint64_t next_redraw_ = 0;
  bool is_at_fixed_point_ = false;
};

}  // namespace

std::vector<Pass> PassesFor(const Property& property, PassScope scope) {
  std::vector<Pass> passes(std::begin(kPasses), std::end(kPasses));
  for (const Pass& pass : PassesOfFeatures(property)) {
    passes.insert(
        absl::c_find_if(passes, [&](const Pass& other) { return other.run == pass.before; }), pass);
  }
  std::erase_if(passes, [&](const Pass& pass) { return pass.scope > scope; });
  return passes;
}

Shrunk Shrink(std::span<Runner* const> runners, const Goal& goal, Case start,
              AttemptOptions attempts, const ShrinkOptions& options, Verifier* verifier) {
  goal.Prepare(attempts.run);
  return Shrinker(runners, goal, std::move(start), attempts, options, verifier).Run();
}

}  // namespace confute::internal

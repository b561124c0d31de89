#include "engine/schedule/sampler.h"

#include <algorithm>

#include "engine/choice/sampling.h"
#include "engine/observe/points.h"

namespace confute::internal {
namespace {

using SamplingMethod = ScheduleSampler::Method;

constexpr SamplingMethod kMethodShares[] = {
    SamplingMethod::kPartialOrder, SamplingMethod::kPartialOrder, SamplingMethod::kPriorities,
    SamplingMethod::kPriorities,   SamplingMethod::kWindows,      SamplingMethod::kWindows,
    SamplingMethod::kWindows,      SamplingMethod::kFewDecisions, SamplingMethod::kRandomWalk};
// Most bugs need no stale read or spurious event, and one of those may be just what hides them.
constexpr uint32_t kStaleOdds[] = {0, 0, 0, 2, 2, 4, 16, 64};
constexpr uint32_t kSpuriousOdds[] = {0, 0, 0, 0, 0, 3, 8, 32};
// Each spin is twice as long as the last, so these allow about 500 and 20,000 polls.
constexpr uint32_t kSpins[] = {0, 0, 0, 0, 0, 5, 5, 12};
constexpr uint32_t kHorizons[] = {
    4, 8, 12, 16, 24, 32, 48, 64, 128, 256, 1024, 2048, ScheduleSampler::kLongestHorizon};

}  // namespace

ScheduleSampler::ScheduleSampler(std::string_view seed)
    : random_(HashBytes(seed)),
      method_(random_.Pick(kMethodShares)),
      horizon_(random_.Pick(kHorizons)),
      depth_(1 + std::min(random_.Below(kMaxDepth), random_.Below(kMaxDepth + 2))),
      switch_odds_(2 << random_.Below(4)),
      stale_odds_(random_.Pick(kStaleOdds)),
      spurious_odds_(random_.Pick(kSpuriousOdds)),
      spins_left_(random_.Pick(kSpins)),
      times_out_(random_.OneIn(3)),
      lets_main_run_(random_.OneIn(3)),
      switches_at_plain_accesses_(random_.OneIn(4)) {
  for (uint32_t& step : chosen_steps_) step = random_.Below(horizon_);
}

// Returns whether this is one of the chosen steps.
bool ScheduleSampler::TakeStep() {
  const auto end = chosen_steps_.begin() + depth_;
  return std::find(chosen_steps_.begin(), end, step_++) != end;
}

const ThreadOption* ScheduleSampler::Highest(std::span<const ThreadOption> options) {
  const ThreadOption* best = nullptr;
  for (const ThreadOption& option : options) {
    if (MayRun(option) &&
        (best == nullptr || priorities_[option.thread] > priorities_[best->thread])) {
      best = &option;
    }
  }
  return best;
}

// Threads that are at the same place share one chance, so that a crowd does not hide a lone thread.
ThreadId ScheduleSampler::AnyOther(std::span<const ThreadOption> options, ThreadId usual) {
  const auto is_other = [&](const ThreadOption& option) {
    return option.thread != usual && MayRun(option);
  };
  ThreadId other = usual;
  double total = 0;
  for (const ThreadOption& option : options) {
    if (!is_other(option)) continue;
    const auto crowd = std::count_if(options.begin(), options.end(), [&](const ThreadOption& each) {
      return is_other(each) && each.place == option.place;
    });
    const double weight = 1 / static_cast<double>(crowd);
    if (random_.Fraction() * (total += weight) < weight) other = option.thread;
  }
  return other;
}

ThreadId ScheduleSampler::ChooseThread(std::span<const ThreadOption> options, ThreadId running,
                                       ThreadId usual, Occasion occasion) {
  spinner_ = occasion == Occasion::kSpin ? std::optional(running) : std::nullopt;
  const auto is_running = [&](const ThreadOption& option) { return option.thread == running; };
  if (spinner_ && spins_left_ > 0 && std::any_of(options.begin(), options.end(), is_running)) {
    --spins_left_;
    return running;
  }
  lets_main_run_ = lets_main_run_ && usual == running && running == 0 && options.front().is_main;
  if (lets_main_run_) return usual;
  const bool is_chosen_step = TakeStep();
  if (method_ == Method::kFewDecisions) return is_chosen_step ? AnyOther(options, usual) : usual;
  if (method_ == Method::kRandomWalk)
    return random_.OneIn(usual == running ? switch_odds_ : 2) ? AnyOther(options, usual) : usual;

  while (priorities_.size() <= std::max(running, options.back().thread))
    priorities_.push_back(NewPriority());
  // A thread that polls with a time limit would otherwise keep the others from ever running.
  const bool polls = std::any_of(options.begin(), options.end(), [&](const ThreadOption& option) {
    return option.thread == running && option.must_time_out;
  });
  const bool demotes = method_ == Method::kWindows ? occasion == Occasion::kOperationInWindow &&
                                                         random_.OneIn(switch_odds_ / 2)
                                                   : is_chosen_step;
  if (method_ == Method::kPartialOrder) {
    priorities_[running] = NewPriority();
  } else if (demotes || polls || occasion == Occasion::kSpin) {
    priorities_[running] = --lowest_priority_;
  }
  const ThreadOption* const best = Highest(options);
  if (best == nullptr) return usual;
  for (const ThreadOption& option : options) {
    const bool conflicts = option.object != nullptr && option.object == best->object &&
                           !(option.only_reads && best->only_reads);
    if (method_ == Method::kPartialOrder && conflicts) priorities_[option.thread] = NewPriority();
  }
  return best->thread;
}

uint32_t ScheduleSampler::ChooseValue(Decision::Topic topic, uint32_t count) {
  const bool is_chosen_step = TakeStep();
  const uint32_t odds = topic == Decision::Topic::kStore      ? stale_odds_
                        : topic == Decision::Topic::kSpurious ? spurious_odds_
                                                              : 2;
  const bool departs =
      method_ == Method::kFewDecisions ? is_chosen_step : odds != 0 && random_.OneIn(odds);
  return departs ? 1 + random_.SmallUpTo(count - 2) : 0;
}

std::string SeedForSteps(uint32_t steps, Random& random) {
  constexpr uint64_t kPlainAccessesPerStep = 16;
  const bool wants_plain = has_seen_suppressed_race ? !random.OneIn(4) : random.OneIn(64);
  const uint64_t most =
      2 * uint64_t{std::max(steps, 2U)} * (wants_plain ? kPlainAccessesPerStep : 1);
  const uint32_t least = std::min(steps / 2, ScheduleSampler::kLongestHorizon);
  while (true) {
    std::string seed = SampleSchedule(random);
    const ScheduleSampler sampler(seed);
    if (sampler.switches_at_plain_accesses() == wants_plain && least <= sampler.horizon() &&
        sampler.horizon() <= most) {
      return seed;
    }
  }
}

}  // namespace confute::internal

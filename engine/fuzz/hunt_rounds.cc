#include "engine/fuzz/hunt_rounds.h"

#include <algorithm>
#include <utility>

#include "engine/failure/identity.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// Saves the input that ended a round, and keeps later rounds from running it.
void KeepLastInput(const Target& target, LastInput& last, FuzzerEnd end, const HuntLog& log) {
  last.saved.Ban(last.view());
  if (!last.saved.is_last_worth_keeping) return;
  if (end != FuzzerEnd::kFailed)
    last.failure.Reset(FailureKind::kExit, "", "libFuzzer stopped with an error");
  const Failure failure = Identify(last.failure);
  ThrowIfMisuse(failure);
  const std::string announcement = last.saved.Announcement(target.property.name, failure);
  try {
    last.saved.Keep(last.view(), failure);
  } catch (const Error&) {
    log.Print(announcement);
    throw;
  }
  log.Print(announcement);
}

}  // namespace

HuntBudget::HuntBudget(const Flags& flags) : max_runs_(flags.EngineNumber("runs").value_or(-1)) {
  if (const auto time = flags.EngineTimeLimit("max_total_time")) deadline_ = Clock::now() + *time;
}

bool HuntBudget::IsSpent(uint64_t runs) const {
  return (deadline_ && Clock::now() >= *deadline_) ||
         (max_runs_ >= 0 && std::cmp_greater_equal(runs, max_runs_));
}

std::vector<std::string> HuntBudget::AsFlags(uint64_t runs) const {
  std::vector<std::string> flags;
  if (max_runs_ >= 0) flags.push_back(Format("-runs={}", max_runs_ - runs));
  if (deadline_) {
    const auto left = std::chrono::round<std::chrono::seconds>(*deadline_ - Clock::now());
    flags.push_back(Format("-max_total_time={}", std::max<int64_t>(left.count(), 1)));
  }
  return flags;
}

std::string SeedFlag(uint64_t seed, uint64_t round) {
  return Format("-seed={}", static_cast<uint32_t>(Combine(seed, round)) / 2 + 1);
}

std::optional<FuzzerEnd> RunRounds(Target& target, const Mapping<LastInput>& last_input,
                                   const std::vector<std::string>& arguments, HuntLog& log,
                                   absl::FunctionRef<void()> on_tick) {
  const bool keeps_going = target.flags.keep_going;
  const uint64_t seed = target.Options().seed;
  const HuntBudget budget(target.flags);
  LastInput& last = *last_input;
  const uint64_t first_runs = last.runs;
  CatchInterrupts();
  for (uint64_t round = 0;; ++round) {
    const uint64_t earlier_runs = last.runs;
    std::vector<std::string> more;
    if (keeps_going) more = budget.AsFlags(earlier_runs - first_runs);
    more.insert(more.end(), arguments.begin(), arguments.end());
    if (round > 0) more.push_back(SeedFlag(seed, round));
    FuzzerProcess fuzzer(target, last_input, std::move(more));
    if (fuzzer.is_child()) return std::nullopt;
    const FuzzerEnd end =
        fuzzer.Await([&](std::string_view text) { text.empty() ? on_tick() : log.Read(text); });
    log.EndRound();
    if (!keeps_going || (end != FuzzerEnd::kFailed && end != FuzzerEnd::kError)) return end;
    if (last.runs == earlier_runs) throw Error("libFuzzer stopped with an error");
    KeepLastInput(target, last, end, log);
    on_tick();
    if (IsInterrupted()) return FuzzerEnd::kInterrupted;
    if (last.should_stop || budget.IsSpent(last.runs - first_runs)) return FuzzerEnd::kFinished;
  }
}

}  // namespace confute::internal

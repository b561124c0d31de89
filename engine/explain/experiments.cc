#include "engine/explain/experiments.h"

#include <algorithm>
#include <utility>

#include "engine/choice/size.h"
#include "engine/explain/variants.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxCost = 800'000;
constexpr size_t kMaxKnownFiles = 5000;
constexpr size_t kMaxMisses = 6000;
constexpr uint64_t kMaxMissLength = 1024;

uint32_t VariantsPerClaimFor(const ShrunkFailure& shrunk) {
  if (IsSlowToFail(shrunk.failure)) return 12;
  if (shrunk.failure.kind == FailureKind::kLeak) return 24;
  return shrunk.failure.kind == FailureKind::kCheck && !shrunk.attempts.run.fresh ? 300 : 64;
}

uint32_t MaxEnumeratedFor(const ShrunkFailure& shrunk, uint32_t variants) {
  if (IsSlowToFail(shrunk.failure) || variants < VariantsPerClaimFor(shrunk)) return 2 * variants;
  return shrunk.failure.kind == FailureKind::kLeak ? 256 : 1024;
}

}  // namespace

Experiments::Experiments(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
                         const ExplainOptions& options)
    : runner_(runner),
      goal_(goal),
      attempts_(shrunk.attempts),
      tree_(shrunk.best),
      failing_comparisons_(
          std::make_unique<ComparisonLog>(runner.LogComparisons(tree_.view(), attempts_.run))),
      random_(options.seed),
      other_failures_(shrunk.other_failures),
      variants_per_claim_(std::min(VariantsPerClaimFor(shrunk), options.evidence)),
      max_enumerated_(MaxEnumeratedFor(shrunk, variants_per_claim_)),
      budget_(options.budget) {
  attempts_.run.bounded = false;
  attempts_.run.repeat_group = Combine(random_.Next(), Hash(tree_.view())) | 1;
  attempts_.run.trace_edges = true;
  Run(tree_.view());
  // A case that passes under another schedule says nothing about the values.
  for (const Case& miss : shrunk.near_misses) {
    if (miss.schedule == tree_.content().schedule) LearnFromMiss(miss);
  }
  RunKnownFiles(options.known_files, options.budget / 4);
}

// Files that fail are ignored, since they may have another cause and get reports of their own.
void Experiments::RunKnownFiles(std::span<const std::string> files, Duration budget) {
  const Clock::time_point deadline = Clock::now() + budget;
  RunOptions options = attempts_.run;
  options.repeat_group = 0;
  const size_t stride = files.size() / kMaxKnownFiles + 1;
  for (size_t i = 0; i < files.size() && Clock::now() < deadline && !IsInterrupted(); i += stride) {
    std::string input;
    try {
      input = ReadFile(files[i]);
    } catch (const Error&) {
      continue;  // A fuzzer that shares the corpus may have replaced it.
    }
    const Outcome outcome = Attempt(runner_, input, {options, attempts_.tries});
    if (outcome.verdict != Verdict::kPassed) continue;
    suspects_.AddPassing(outcome.counters);
    if (outcome.recorded.schedule == tree_.content().schedule) LearnFromMiss(outcome.recorded);
  }
}

bool Experiments::IsOutOfBudget(double share) const {
  return static_cast<double>(cost_) > share * kMaxCost || IsInterrupted() ||
         Clock::now() - start_ > share * budget_;
}

Effect Experiments::Run(CaseView script, uint32_t scale, Logging logging) {
  if (const auto known = effects_.find(Hash(script)); known != effects_.end()) {
    last_recorded_ = Case(script);
    was_last_new_ = was_last_invalid_ = has_last_passed_ = false;
    return known->second;
  }
  const ReplayOptions replay = {.seed = random_.Next(), .style = {.scale = scale}};
  return Evaluate(Attempt(runner_, EditedCase{script, replay}, WithLogging(logging)));
}

Effect Experiments::Rerun(CaseView script, Logging logging) {
  AttemptOptions attempts = WithLogging(logging);
  attempts.run.repeat_group = 0;
  return Evaluate(Attempt(runner_, EditedCase{script}, attempts));
}

Effect Experiments::RunInput(std::string_view input, Logging logging) {
  return Evaluate(Attempt(runner_, input, WithLogging(logging)));
}

AttemptOptions Experiments::WithLogging(Logging logging) const {
  AttemptOptions attempts = attempts_;
  attempts.run.log_comparisons = logging == Logging::kOn && !edges_.empty();
  return attempts;
}

Case Experiments::Record(CaseView script) {
  RunOptions options = attempts_.run;
  options.skip_body = !runner_.property().draws_in_body;
  Outcome outcome = runner_.RunCase(script, options);
  AddCost(outcome);
  return std::move(outcome.recorded);
}

bool Experiments::LogComparisons(CaseView script) {
  RunOptions options = attempts_.run;
  options.log_comparisons = true;
  options.repeat_group = 0;
  const Outcome outcome = runner_.RunCase(script, options);
  AddCost(outcome);
  return goal_.Holds(outcome);
}

void Experiments::AddCost(const Outcome& outcome) {
  cost_ += CostOf(outcome) + CountChoices(outcome.recorded) / 256 +
           CountExpandedElements(outcome.recorded) / 1024;
}

Effect Experiments::Evaluate(Outcome outcome) {
  AddCost(outcome);
  if (!outcome.counters.empty()) edges_ = outcome.counters;
  const bool holds = goal_.Holds(outcome);
  if (!holds) other_failures_.Add(outcome);
  has_last_passed_ = outcome.verdict == Verdict::kPassed;
  last_recorded_ = std::move(outcome.recorded);
  const uint64_t hash = Hash(last_recorded_);
  const bool is_known = effects_.contains(hash);
  was_last_invalid_ = outcome.verdict == Verdict::kRejected ||
                      (outcome.verdict == Verdict::kSkipped && !is_known) ||
                      (outcome.failed() && outcome.failure.kind == FailureKind::kMisuse);
  was_last_new_ = !was_last_invalid_ && !is_known;
  if (!was_last_new_) return was_last_invalid_ ? Effect::kInvalid : effects_[hash];

  if (holds) suspects_.AddFailing(edges_);
  // If the draws differ, the later bytes mean something else, and may be the cause of this failure.
  const bool still_fails = holds && codec().MakesTheSameDraws(tree_.view(), last_recorded_);
  if (!outcome.failed()) suspects_.AddPassing(edges_);
  if (still_fails) {
    for (const NodeId id : NodesContainingChanges(tree_, last_recorded_))
      changed_in_failures_.insert(id);
  } else {
    LearnFromMiss(last_recorded_);
  }
  return effects_[hash] = still_fails ? Effect::kStillFails : Effect::kMiss;
}

void Experiments::LearnFromMiss(CaseView miss) {
  knows_a_miss_ = true;
  if (misses_.size() < kMaxMisses && Length(miss) <= kMaxMissLength) misses_.emplace_back(miss);
  for (const NodeId id : NodesContainingChanges(tree_, miss)) {
    const bool is_string = miss[id].kind == Kind::kString;
    missed_values_[id].push_back(
        {miss[id].value, std::string(is_string ? miss.TextOf(miss[id]) : "")});
  }
}

std::span<const MissedValue> Experiments::MissedValues(NodeId id) const {
  const auto known = missed_values_.find(id);
  return known == missed_values_.end() ? std::span<const MissedValue>() : known->second;
}

}  // namespace confute::internal

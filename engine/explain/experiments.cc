#include "engine/explain/experiments.h"

#include <algorithm>

#include "engine/choice/node_types.h"
#include "engine/choice/size.h"
#include "engine/explain/variants.h"
#include "engine/features/adopted/provider_layout.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxCost = 800'000;
constexpr size_t kMaxKnownFiles = 5000;
constexpr size_t kMaxMisses = 6000;
constexpr uint64_t kMaxMissLength = 1024;

uint32_t EvidenceFor(const Probe& probe) {
  if (IsSlowToFail(probe.failure)) return 12;
  if (probe.failure.kind == FailureKind::kLeak) return 24;
  return probe.failure.kind == FailureKind::kCheck && !probe.options.fresh ? 300 : 64;
}

uint32_t SmallDomainFor(const Probe& probe, uint32_t evidence) {
  if (IsSlowToFail(probe.failure) || evidence < EvidenceFor(probe)) return 2 * evidence;
  return probe.failure.kind == FailureKind::kLeak ? 256 : 1024;
}

// An adopted harness that makes other calls reads the later bytes anew, and may fail by way of
// those.
bool MakesTheSameCalls(CaseView a, CaseView b) {
  const auto is_unread = [](const Node& node) { return PlacementOf(node) == Placement::kUnread; };
  const auto same_label = [](const Node& x, const Node& y) { return x.tag.label == y.tag.label; };
  return std::equal(a.nodes.begin(), std::find_if(a.nodes.begin(), a.nodes.end(), is_unread),
                    b.nodes.begin(), std::find_if(b.nodes.begin(), b.nodes.end(), is_unread),
                    same_label);
}

}  // namespace

Experiments::Experiments(ForkedRunner& runner, const Shrunk& shrunk, const ExplainOptions& options)
    : runner_(runner),
      probe_(shrunk.probe),
      tree_(shrunk.best),
      comparisons_(runner.LogComparisons(tree_.view(), shrunk.probe.options)),
      compared_values_(runner, shrunk.probe.options, tree_, comparisons_),
      random_(options.seed),
      other_failures_(shrunk.other_failures),
      evidence_(std::min(EvidenceFor(probe_), options.evidence)),
      small_domain_(SmallDomainFor(probe_, evidence_)),
      deadline_(Clock::now() + options.budget) {
  probe_.options.bounded = false;
  probe_.options.repeat_group = Combine(random_.Next(), Hash(tree_.view())) | 1;
  probe_.options.trace_edges = true;
  Run(tree_.view());
  for (const Case& miss : shrunk.near_misses) LearnFromMiss(miss);
  RunKnownFiles(options.known_files, options.budget / 4);
}

// Those that fail are left alone: they may be of another cause, and have reports of their own.
void Experiments::RunKnownFiles(std::span<const std::string> files, Duration budget) {
  const Clock::time_point deadline = Clock::now() + budget;
  RunOptions options = probe_.options;
  options.repeat_group = 0;
  const size_t stride = files.size() / kMaxKnownFiles + 1;
  for (size_t i = 0; i < files.size() && Clock::now() < deadline && !IsInterrupted(); i += stride) {
    std::string input;
    try {
      input = ReadFile(files[i]);
    } catch (const Error&) {
      continue;  // A fuzzer that shares the corpus may have replaced it.
    }
    Outcome outcome = runner_.Decode(input, options);
    // One pass of a flaky failure shows nothing.
    if (outcome.verdict == Verdict::kPassed && probe_.tries > 1)
      outcome = Probe{probe_.failure, options, probe_.tries}.Run(runner_, outcome.recorded);
    if (outcome.verdict != Verdict::kPassed) continue;
    suspects_.AddPassing(runner_.edges());
    LearnFromMiss(outcome.recorded);
  }
}

bool Experiments::IsSpent() const {
  return cost_ > kMaxCost || IsInterrupted() || Clock::now() > deadline_;
}

Effect Experiments::Run(const Edit& edit, uint32_t scale) { return Run(edit.Build(), scale); }

Effect Experiments::Run(CaseView script, uint32_t scale, Logging logging) {
  if (const auto known = effects_.find(Hash(script)); known != effects_.end()) {
    last_recorded_ = Case(script);
    was_last_new_ = was_last_invalid_ = false;
    return known->second;
  }
  Probe probe = probe_;
  probe.options.log_comparisons = logging == Logging::kOn && !edges().empty();
  return Judge(probe.Run(runner_, script, {.seed = random_.Next(), .style = {.scale = scale}}));
}

Effect Experiments::RunInput(std::string_view input, Logging logging) {
  Probe probe = probe_;
  probe.options.log_comparisons = logging == Logging::kOn && !edges().empty();
  Outcome outcome = runner_.Decode(input, probe.options);
  probe.options.repeat_group = 0;
  if (outcome.verdict == Verdict::kPassed && probe.tries > 1)
    outcome = probe.Run(runner_, outcome.recorded);
  return Judge(std::move(outcome));
}

Case Experiments::Record(CaseView script) {
  RunOptions options = probe_.options;
  options.skip_body = !runner_.property().draws_in_body;
  Outcome outcome = runner_.Replay(script, options);
  Charge(outcome);
  return std::move(outcome.recorded);
}

bool Experiments::LogComparisons(CaseView script) {
  RunOptions options = probe_.options;
  options.log_comparisons = true;
  options.repeat_group = 0;
  const Outcome outcome = runner_.Replay(script, options);
  Charge(outcome);
  return outcome.FailedAs(probe_.failure);
}

void Experiments::Charge(const Outcome& outcome) {
  cost_ += CostOf(outcome) + CountChoices(outcome.recorded) / 256 +
           Length(outcome.recorded) / ExpandedLength(1024);
}

Effect Experiments::Judge(Outcome outcome) {
  Charge(outcome);
  was_last_new_ = false;
  was_last_invalid_ = true;
  if (!outcome.FailedAs(probe_.failure)) other_failures_.Add(outcome);
  last_recorded_ = std::move(outcome.recorded);
  if (outcome.verdict == Verdict::kRejected ||
      (outcome.failed() && outcome.failure.kind == FailureKind::kMisuse)) {
    return Effect::kInvalid;
  }
  const uint64_t hash = Hash(last_recorded_);
  const auto known = effects_.find(hash);
  if (known == effects_.end() && outcome.verdict == Verdict::kSkipped) return Effect::kInvalid;
  was_last_invalid_ = false;
  if (known != effects_.end()) return known->second;
  was_last_new_ = true;

  if (outcome.FailedAs(probe_.failure)) suspects_.AddFailing(runner_.edges());
  const bool still_fails =
      outcome.FailedAs(probe_.failure) && (runner_.property().codec != Codec::kProvider ||
                                           MakesTheSameCalls(tree_.view(), last_recorded_));
  if (!outcome.failed()) suspects_.AddPassing(runner_.edges());
  if (still_fails) {
    for (const NodeId id : HoldersOfChanges(tree_, last_recorded_)) changed_in_failures_.insert(id);
  } else {
    LearnFromMiss(last_recorded_);
  }
  return effects_[hash] = still_fails ? Effect::kStillFails : Effect::kVetoes;
}

void Experiments::LearnFromMiss(CaseView miss) {
  knows_a_miss_ = true;
  if (misses_.size() < kMaxMisses && Length(miss) <= kMaxMissLength) misses_.emplace_back(miss);
  for (const NodeId id : HoldersOfChanges(tree_, miss)) {
    Vetoes& vetoes = vetoes_[id];
    if (miss[id].kind == Kind::kString) {
      vetoes.texts.emplace_back(miss.TextOf(miss[id]));
    } else {
      vetoes.values.push_back(miss[id].value);
    }
  }
}

std::span<const uint64_t> Experiments::VetoingValues(NodeId id) const {
  const auto known = vetoes_.find(id);
  return known == vetoes_.end() ? std::span<const uint64_t>() : known->second.values;
}

std::span<const std::string> Experiments::VetoingTexts(NodeId id) const {
  const auto known = vetoes_.find(id);
  return known == vetoes_.end() ? std::span<const std::string>() : known->second.texts;
}

}  // namespace confute::internal

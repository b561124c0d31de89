#include "engine/explain/experiments.h"

#include <algorithm>

#include "engine/choice/node_types.h"
#include "engine/choice/size.h"
#include "engine/codec/provider_layout.h"
#include "engine/run/interrupt.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxCost = 400'000;

uint32_t EvidenceFor(const Probe& probe) {
  if (IsSlowToFail(probe.failure)) return 12;
  if (probe.failure.kind == FailureKind::kLeak) return 24;
  return probe.failure.kind == FailureKind::kCheck && !probe.options.fresh ? 300 : 64;
}

bool SameChoice(CaseView a, NodeId a_id, CaseView b, NodeId b_id) {
  const Node& left = a[a_id];
  const Node& right = b[b_id];
  if (left.kind != right.kind || left.tag.label != right.tag.label) return false;
  return left.kind == Kind::kString ? a.TextOf(left) == b.TextOf(right) : left.value == right.value;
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
      rivals_(runner, shrunk.probe.options, tree_),
      random_(options.seed),
      other_failures_(shrunk.other_failures),
      evidence_(std::min(EvidenceFor(probe_), options.evidence)),
      deadline_(Clock::now() + options.budget) {
  probe_.options.bounded = false;
  probe_.options.repeat_group = random_.Next() | 1;
  probe_.options.trace_edges = true;
  Run(tree_.view());
}

bool Experiments::IsSpent() const {
  return cost_ > kMaxCost || IsInterrupted() || Clock::now() > deadline_;
}

Effect Experiments::Run(const Edit& edit, uint32_t scale) { return Run(edit.Build(), scale); }

Effect Experiments::Run(CaseView script, uint32_t scale) {
  if (const auto known = effects_.find(Hash(script)); known != effects_.end()) {
    last_recorded_ = Case(script);
    return known->second;
  }
  Outcome outcome =
      probe_.Run(runner_, script, {.seed = random_.Next(), .style = {.scale = scale}});
  cost_ += CostOf(outcome) + CountChoices(outcome.recorded) / 256 +
           Length(outcome.recorded) / ExpandedLength(1024);
  if (!outcome.FailedAs(probe_.failure)) other_failures_.Add(outcome);
  last_recorded_ = std::move(outcome.recorded);
  if (outcome.verdict == Verdict::kRejected ||
      (outcome.failed() && outcome.failure.kind == FailureKind::kMisuse)) {
    return Effect::kInvalid;
  }
  const uint64_t hash = Hash(last_recorded_);
  if (const auto known = effects_.find(hash); known != effects_.end()) return known->second;
  if (outcome.verdict == Verdict::kSkipped) return Effect::kInvalid;

  if (outcome.FailedAs(probe_.failure)) suspects_.AddFailing(runner_.edges());
  const bool still_fails =
      outcome.FailedAs(probe_.failure) && (runner_.property().codec != Codec::kProvider ||
                                           MakesTheSameCalls(tree_.view(), last_recorded_));
  if (!outcome.failed()) suspects_.AddPassing(runner_.edges());
  if (!still_fails) LearnFromMiss(last_recorded_);
  return effects_[hash] = still_fails ? Effect::kStillFails : Effect::kVetoes;
}

void Experiments::LearnFromMiss(CaseView miss) {
  const CaseView base = tree_.view();
  const NodeId shared = std::min(base.size(), miss.size());
  NodeId prefix = 0;
  while (prefix < shared && SameChoice(base, prefix, miss, prefix)) ++prefix;
  if (prefix == shared) return;
  NodeId suffix = 0;
  while (suffix < shared &&
         SameChoice(base, base.size() - 1 - suffix, miss, miss.size() - 1 - suffix)) {
    ++suffix;
  }
  for (NodeId id = prefix; id != kNoNode; id = tree_.Parent(id)) {
    const NodeId rest = base.size() - base.After(id);
    const bool holds_all_changes = miss[id].kind == base[id].kind &&
                                   miss[id].tag.label == base[id].tag.label &&
                                   miss.size() - miss.After(id) == rest && rest <= suffix;
    if (holds_all_changes) vetoes_[id].push_back(miss[id].value);
  }
}

std::vector<uint64_t> Experiments::VetoingValues(NodeId id) const {
  const auto known = vetoes_.find(id);
  return known == vetoes_.end() ? std::vector<uint64_t>() : known->second;
}

}  // namespace confute::internal

#include "engine/triage/triage_job.h"

#include <cmath>
#include <map>
#include <set>
#include <string>

#include "engine/choice/edit.h"
#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"
#include "engine/choice/size.h"
#include "engine/process/interrupt.h"
#include "engine/run/random_cases.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

// An input is run this many times to find out whether it is flaky.
constexpr uint32_t kRunsIfFailing = 6;
constexpr uint32_t kRunsIfPassing = 10;
constexpr uint32_t kRunsIfSlow = 3;
constexpr Duration kRerunTime = seconds(2);

// These two budgets are in the units of CostOf.
constexpr uint64_t kSampleCost = 20'000;
constexpr uint64_t kNeighbourCost = 3000;
constexpr Duration kSampleTime = seconds(2);

constexpr size_t kNeighbours = 64;
constexpr int kNeighbourTries = 400;
// An edge is rare if fewer than one in this many passing neighbours reach it.
constexpr size_t kRareOdds = 6;

// A case is run this often to see whether its edges vary, and if so, to find those that do not.
constexpr int kRunsIfEdgesRepeat = 5;
constexpr int kRunsIfEdgesVary = 40;

constexpr Duration kReductionTime = seconds(20);
constexpr Duration kAttemptTimeLimit = seconds(1);

uint64_t NearbyNumber(const Node& node, Random& random) {
  if (random.OneIn(2)) return SampleNumber(node, random);
  if (node.kind == Kind::kFloat) {
    const double change =
        std::ldexp(random.Fraction() - 0.5, 2 - static_cast<int>(random.Below(6)));
    return NearestFloat(node, ToDouble(node) * (1 + change));
  }
  const uint64_t step = 1 + random.SmallUpTo(15);
  const uint64_t value = random.OneIn(2) ? node.value + step : node.value - step;
  return InRange(node, value) ? value : IntegerOrigin(node);
}

std::string NearbyText(const Node& node, std::string text, Random& random) {
  if (text.empty() || random.OneIn(8)) {
    text.insert(random.UpTo(text.size()), 1, static_cast<char>(random.Next()));
  } else if (random.OneIn(4)) {
    text.erase(random.Below(text.size()), 1);
  } else {
    SampleBytes(node, {&random.Pick(text), 1}, random);
  }
  return text;
}

// Changes one number or byte, or removes one byte or element. May return the case unchanged.
Case RandomNeighbour(const Tree& tree, Random& random) {
  Edit edit(tree);
  if (tree.size() == 0) return edit.Build();
  const auto id = static_cast<NodeId>(random.Below(tree.size()));
  const Node& node = tree[id];
  if (node.kind == Kind::kElement) {
    edit.Erase(id);
  } else if (node.kind == Kind::kString) {
    edit.SetText(id, NearbyText(node, std::string(tree.TextOf(id)), random));
  } else if (node.IsValue()) {
    edit.Set(id, NearbyNumber(node, random));
  }
  return edit.Build();
}

// Traces every single run, and records the edges that passing ones reach.
class PassingEdgeRecorder final : public RunnerWrapper {
 public:
  PassingEdgeRecorder(std::unique_ptr<Runner> runner, std::vector<uint8_t>& reached)
      : RunnerWrapper(std::move(runner)), reached_(reached) {}

  Outcome Run(const RunnerInput& input, const RunOptions& options) override {
    RunOptions traced = options;
    traced.trace_edges = true;
    Outcome outcome = inner().Run(input, traced);
    if (outcome.verdict == Verdict::kPassed) MergeCounters(outcome.counters, reached_);
    return outcome;
  }
  void Start(const Batch& batch, const RunOptions& options) override {
    inner().Start(batch, options);
  }
  Outcome Finish() override { return inner().Finish(); }

 private:
  std::vector<uint8_t>& reached_;
};

// An edge that a case reaches only by chance says nothing of its cause, and no smaller case could
// be made to keep it.
EdgeSet EdgesOfEveryRun(Runner& runner, CaseView view, const RunOptions& run) {
  EdgeSet steady = ReachedEdges(runner.RunCase(view, run).counters);
  for (int runs = 1, wanted = kRunsIfEdgesRepeat; runs < wanted; ++runs) {
    const EdgeSet edges = ReachedEdges(runner.RunCase(view, run).counters);
    if (edges != steady) wanted = kRunsIfEdgesVary;
    steady = Intersection(steady, edges);
  }
  return steady;
}

// Makes the next run with RunOptions::time_edges record when it first reaches each of these edges.
void WatchEdges(EdgeClock& clock, const EdgeSet& edges) {
  clock.now = clock.looks = 0;
  clock.size = std::min(edges.size(), EdgeClock::kMaxEdges);
  for (size_t i = 0; i < clock.size; ++i) clock.edges[i] = {edges[i], TimedEdge::kAtTheEnd};
}

ValuePositions NonSimplestValues(const Tree& tree) {
  ValuePositions non_simplest;
  const std::vector<NodeId> values = tree.Children(kNoNode);
  for (uint32_t i = 0; i < values.size(); ++i) {
    const auto nodes = Subtree(tree.view(), values[i]).nodes;
    if (std::any_of(nodes.begin(), nodes.end(),
                    [](const Node& node) { return RankOf(node) != Rank(); })) {
      non_simplest.push_back(i);
    }
  }
  return non_simplest;
}

// A case may drop rare edges that it never needed, but may not trade them for others.
bool AddsNoRareEdge(const ReducedFailure& reduced, const EdgeSet& distinctive,
                    const EdgeSet& edges) {
  return !Intersection(edges, distinctive).empty() &&
         Includes(reduced.usual, Difference(edges, reduced.edges));
}

DiagnosisOptions ForOneJob(DiagnosisOptions options) {
  options.jobs = 1;
  options.on_status = DiagnosisOptions().on_status;  // The triage shows a progress bar instead.
  return options;
}

}  // namespace

TriageJob::TriageJob(const Property& property, const TriagePlan& plan)
    : options_(plan.options),
      diagnoser_(property, ForOneJob(plan.options), [this](std::unique_ptr<Runner> runner) {
        return std::make_unique<PassingEdgeRecorder>(std::move(runner), passing_);
      }) {
  if (!plan.second_build.empty()) second_build_.emplace(plan.second_build, property, plan.options);
}

SameCause TriageJob::GoalFor(const ReplayResult& replayed, SameCause::Test has_cause) {
  return {replayed.failure, std::move(has_cause), second_build_ ? &*second_build_ : nullptr,
          replayed.second.verdict};
}

ReplayResult TriageJob::Replay(std::string_view input,
                               const std::function<bool(const Failure&)>& is_steady) {
  ReplayResult replayed;
  const auto fails = [&] {
    Outcome outcome = runner().RunInput(input, options_.FreshRun());
    ThrowIfMisuse(outcome);
    if (outcome.failed() && replayed.failure.id.empty()) {
      replayed.failure = std::move(outcome.failure);
      replayed.failure.stack.clear();
      replayed.edges = ReachedEdges(outcome.counters);
    }
    return outcome.failed();
  };
  const auto is_enough = [&](FailureRate rate) {
    if (!rate.always()) return IsInterrupted();
    return IsInterrupted() || rate.runs == kRunsIfFailing ||
           (rate.runs == 1 && (IsSlowToFail(replayed.failure) || is_steady(replayed.failure)));
  };
  replayed.rate = MeasureRate({kRunsIfPassing, kRerunTime, kRunsIfSlow}, fails, is_enough);
  if (replayed.rate.always() && second_build_)
    replayed.second = second_build_->ResultOf(input, replayed.rate.runs);
  return replayed;
}

void TriageJob::SampleRandomCases(uint64_t seed) {
  Random random(seed);
  const Clock::time_point deadline = Clock::now() + kSampleTime;
  for (uint64_t cost = 0; cost < kSampleCost && Clock::now() < deadline && !IsInterrupted();) {
    const Outcome outcome = RunRandomCase(runner(), random.Next(), kSmallCaseIndex,
                                          {.time_limit = kAttemptTimeLimit, .trace_edges = true});
    if (outcome.verdict == Verdict::kPassed) MergeCounters(outcome.counters, passing_);
    cost += 5 + CostOf(outcome);
  }
}

// Runs neighbours of a reduced case, to find the edges that distinguish it from passing ones.
ReducedFailure TriageJob::Measure(const Goal& goal, const Shrunk& shrunk) {
  const Tree tree(shrunk.best);
  RunOptions run = shrunk.attempts.run;
  run.bounded = false;
  run.repeat_group = 0;

  Random random(Combine(options_.seed, Hash(tree.view())));
  std::set<uint64_t> tried = {Hash(tree.view())};
  std::set<uint64_t> passed;
  std::map<uint32_t, size_t> visits;
  Case last_passing;
  ReducedFailure reduced;
  reduced.edges = reduced.needed = EdgesOfEveryRun(runner(), tree.view(), run);
  EdgeSet unavoidable = reduced.edges;
  uint64_t cost = 0;
  for (int i = 0; i < kNeighbourTries && cost < kNeighbourCost && passed.size() < kNeighbours;
       ++i) {
    const Case neighbour = RandomNeighbour(tree, random);
    if (!tried.insert(Hash(neighbour)).second) continue;
    Outcome outcome = runner().RunCase(neighbour, run);
    cost += CostOf(outcome);
    const bool fails = goal.Holds(outcome);
    if (!fails && outcome.verdict != Verdict::kPassed) continue;
    const EdgeSet edges = ReachedEdges(outcome.counters);
    unavoidable = Intersection(unavoidable, edges);
    if (fails) reduced.needed = Intersection(reduced.needed, edges);
    if (fails || !passed.insert(Hash(outcome.recorded)).second) continue;
    for (const uint32_t edge : edges) ++visits[edge];
    last_passing = std::move(outcome.recorded);
  }

  reduced.input = EncodeFor(runner().property(), tree.view());
  reduced.length = Length(tree.view());
  reduced.non_simplest = NonSimplestValues(tree);
  for (const auto& [edge, count] : visits) {
    if (count * kRareOdds >= passed.size()) reduced.usual.push_back(edge);
  }
  if (passed.empty()) reduced.usual = PassingEdges();
  // This run comes after a passing one, to leave out what a process does only once.
  if (!passed.empty()) runner().RunCase(last_passing, run);
  const EdgeSet rare = Difference(reduced.edges, reduced.usual);
  EdgeClock& clock = runner().memory().edge_clock;
  WatchEdges(clock, Union(rare, Difference(reduced.edges, unavoidable)));
  run.log_comparisons = run.time_edges = true;
  reduced.edges =
      Intersection(reduced.edges, ReachedEdges(runner().RunCase(tree.view(), run).counters));
  for (const TimedEdge one : std::span(clock.edges, clock.size)) {
    if (Reaches(reduced.edges, one.edge))
      (Reaches(rare, one.edge) ? reduced.rare : reduced.optional).push_back(one);
  }
  return reduced;
}

ReducedFailure TriageJob::Reduce(std::string_view input, const ReplayResult& replayed,
                                 const Causes& causes) {
  const Clock::time_point started = Clock::now();
  const uint64_t first_call = runner().memory().calls;
  Outcome start = runner().RunInput(input, options_.FreshRun());
  FailingCase simplest = {replayed.failure, std::move(start.recorded), start.time};
  CaseView best = simplest.best;
  ReducedFailure reduced;
  const auto shrink = [&](PassScope passes, SameCause::Test has_cause) {
    Runner* const runners[] = {&runner()};
    const Shrunk shrunk = ShrinkFailure(
        runners, GoalFor(replayed, std::move(has_cause)), simplest,
        {.shrink = {.max_time = started + kReductionTime - Clock::now(),
                    .passes = passes,
                    .use_redraws = false,
                    .on_progress = [&](CaseView view, uint64_t /*calls*/) { best = view; }},
         .time_limit = options_.time_limit,
         .verifies = false});
    if (passes == PassScope::kRemoval || Hash(shrunk.best) != Hash(simplest.best))
      reduced = Measure(GoalFor(replayed, nullptr), shrunk);
    simplest.best = shrunk.best;
  };

  // Deletion cannot introduce another cause, so ignore coverage here.
  shrink(PassScope::kRemoval, [&](const EdgeSet& /*edges*/, const Case& content) {
    return CodecOf(runner().property()).OnlyDeletes(best, content);
  });
  for (const PassScope passes : {PassScope::kStructure, PassScope::kAny}) {
    shrink(passes, [&, distinctive = causes.DistinctiveEdges(reduced)](const EdgeSet& edges,
                                                                       const Case& /*content*/) {
      return Includes(edges, distinctive) || AddsNoRareEdge(reduced, distinctive, edges);
    });
  }
  reduced.time = Clock::now() - started;
  reduced.calls = runner().memory().calls - first_call;
  return reduced;
}

std::optional<Bug> TriageJob::Diagnose(std::string_view input, const ReplayResult& replayed,
                                       const Causes& causes, const Cause* cause,
                                       Shrinking shrinking) {
  const Outcome start = diagnoser_.Reproduce(input);
  if (!start.FailedAs(replayed.failure)) return std::nullopt;
  const auto has_cause = [&](const EdgeSet& edges, const Case& content) {
    return cause == nullptr || causes.HasOnly(*cause, edges, NonSimplestValues(Tree(content)));
  };
  return diagnoser_.ShrinkAndDiagnose(GoalFor(replayed, has_cause),
                                      {start.failure, start.recorded, start.time}, shrinking);
}

}  // namespace confute::internal

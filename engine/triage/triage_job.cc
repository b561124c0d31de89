#include "engine/triage/triage_job.h"

#include <map>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "engine/choice/size.h"
#include "engine/codec/encoder.h"
#include "engine/features/adopted/removal.h"
#include "engine/process/interrupt.h"
#include "engine/shrink/passes.h"
#include "engine/triage/neighbours.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

// Runs of one input, in search of flakiness.
constexpr uint32_t kRunsIfFailing = 6;
constexpr uint32_t kRunsIfPassing = 10;
constexpr uint32_t kRunsIfSlow = 3;
constexpr Duration kRerunTime = seconds(2);

// In the units of CostOf.
constexpr uint64_t kSampleCost = 20'000;
constexpr uint64_t kNeighbourCost = 3000;
constexpr Duration kSampleTime = seconds(2);
constexpr uint32_t kCaseScales[] = {2, 4, 8, 3, 16};

constexpr size_t kNeighbours = 64;
constexpr int kNeighbourTries = 400;
// An edge is rare if fewer than one in this many passing neighbours reach it.
constexpr size_t kRareOdds = 6;

constexpr Duration kReductionTime = seconds(20);
constexpr Duration kAttemptTimeLimit = seconds(1);

void RunToFixedPoint(ShrinkState& state, std::span<void (*const)(ShrinkState&)> passes) {
  for (uint64_t gains = UINT64_MAX; std::exchange(gains, state.gains()) != state.gains();) {
    for (const auto pass : passes) pass(state);
  }
}

Needs NeededValues(const Tree& tree) {
  Needs needs;
  const std::vector<NodeId> values = tree.Children(kNoNode);
  for (uint32_t i = 0; i < values.size(); ++i) {
    const auto nodes = Subtree(tree.view(), values[i]).nodes;
    if (std::any_of(nodes.begin(), nodes.end(),
                    [](const Node& node) { return RankOf(node) != Rank(); })) {
      needs.push_back(i);
    }
  }
  return needs;
}

// A case may drop rare edges that it never needed, but may not trade them for others.
bool KeepsTo(const ReducedFailure& reduced, const EdgeSet& telling, const EdgeSet& edges) {
  return !Intersection(edges, telling).empty() &&
         Includes(reduced.usual, Difference(edges, reduced.edges));
}

DiagnosisOptions ForOneJob(DiagnosisOptions options) {
  options.jobs = 1;
  options.on_status = nullptr;
  return options;
}

}  // namespace

TriageJob::TriageJob(const Property& property, const TriagePlan& plan)
    : options_(plan.options), diagnoser_(property, ForOneJob(plan.options)) {
  if (!plan.second_build.empty()) second_build_.emplace(plan.second_build, property, plan.options);
  runner().SetReviewer(
      [this](Outcome& outcome, bool is_single_run) { Review(outcome, is_single_run); });
}

RunOptions TriageJob::FreshRun() const {
  return {.time_limit = options_.time_limit, .fresh = true, .check_leaks = options_.check_leaks};
}

void TriageJob::Review(Outcome& outcome, bool is_single_run) {
  if (outcome.verdict == Verdict::kPassed && is_single_run)
    MergeCounters(runner().edges(), passing_);
  if (held_failure_ == nullptr || !outcome.FailedAs(held_failure_->failure)) return;
  const auto is_judged_otherwise = [&] {
    return second_build_ &&
           second_build_->OpinionOn(EncodeFor(runner().property(), outcome.recorded)).verdict !=
               held_failure_->second.verdict;
  };
  if ((hold_ && !hold_(ReachedEdges(runner().edges()), outcome.recorded)) ||
      is_judged_otherwise()) {
    outcome.failure.id += " by another cause";
  }
}

ReplayResult TriageJob::Replay(std::string_view input,
                               const std::function<bool(const Failure&)>& is_steady) {
  ReplayResult replayed;
  auto& [failures, runs] = replayed.rate;
  const Clock::time_point deadline = Clock::now() + kRerunTime;
  do {
    Outcome outcome = runner().Decode(input, FreshRun());
    ThrowIfMisuse(outcome);
    ++runs;
    if (!outcome.failed() || ++failures > 1) continue;
    replayed.failure = std::move(outcome.failure);
    replayed.failure.stack.clear();
    replayed.edges = ReachedEdges(runner().edges());
    if (runs == 1 && (IsSlowToFail(replayed.failure) || is_steady(replayed.failure))) break;
  } while (runs < (replayed.rate.always() ? kRunsIfFailing : kRunsIfPassing) &&
           (runs < kRunsIfSlow || Clock::now() < deadline) && !IsInterrupted());
  if (replayed.rate.always() && second_build_)
    replayed.second = second_build_->OpinionOn(input, runs);
  return replayed;
}

void TriageJob::SampleRandomCases(uint64_t seed) {
  Random random(seed);
  const Clock::time_point deadline = Clock::now() + kSampleTime;
  for (uint64_t cost = 0; cost < kSampleCost && Clock::now() < deadline && !IsInterrupted();) {
    cost += 5 + CostOf(runner().Replay(
                    {}, {.time_limit = kAttemptTimeLimit},
                    {Fill::kRandom, random.Next(), {.scale = random.Pick(kCaseScales)}}));
  }
}

ReducedFailure TriageJob::Measure(const Probe& probe, const Tree& tree) {
  RunOptions run = probe.options;
  run.bounded = false;
  run.repeat_group = 0;

  Random random(Combine(options_.seed, Hash(tree.view())));
  std::set<uint64_t> tried = {Hash(tree.view())};
  std::set<uint64_t> passed;
  std::map<uint32_t, size_t> visits;
  Case last_passing;
  runner().Replay(tree.view(), run);
  ReducedFailure reduced;
  reduced.edges = reduced.needed = ReachedEdges(runner().edges());
  EdgeSet unavoidable = reduced.edges;
  uint64_t cost = 0;
  for (int i = 0; i < kNeighbourTries && cost < kNeighbourCost && passed.size() < kNeighbours;
       ++i) {
    const Case neighbour = RandomNeighbour(tree, random);
    if (!tried.insert(Hash(neighbour)).second) continue;
    Outcome outcome = runner().Replay(neighbour, run);
    cost += CostOf(outcome);
    const bool fails = outcome.FailedAs(probe.failure);
    if (!fails && outcome.verdict != Verdict::kPassed) continue;
    const EdgeSet edges = ReachedEdges(runner().edges());
    unavoidable = Intersection(unavoidable, edges);
    if (fails) reduced.needed = Intersection(reduced.needed, edges);
    if (fails || !passed.insert(Hash(outcome.recorded)).second) continue;
    for (const uint32_t edge : edges) ++visits[edge];
    last_passing = std::move(outcome.recorded);
  }

  reduced.input = EncodeFor(runner().property(), tree.view());
  reduced.length = Length(tree.view());
  reduced.needs = NeededValues(tree);
  for (const auto& [edge, count] : visits) {
    if (count * kRareOdds >= passed.size()) reduced.usual.push_back(edge);
  }
  if (passed.empty()) reduced.usual = PassingEdges();
  // Several runs, so that what happens once in a process is left out.
  if (!passed.empty()) runner().Replay(last_passing, run);
  const EdgeSet rare = Difference(reduced.edges, reduced.usual);
  const std::vector<TimedEdge> timed =
      runner().TimeEdges(tree.view(), run, Union(rare, Difference(reduced.edges, unavoidable)));
  reduced.edges = Intersection(reduced.edges, ReachedEdges(runner().edges()));
  for (const TimedEdge one : timed) {
    if (Reaches(reduced.edges, one.edge))
      (Reaches(rare, one.edge) ? reduced.rare : reduced.optional).push_back(one);
  }
  return reduced;
}

ReducedFailure TriageJob::Reduce(std::string_view input, const ReplayResult& replayed,
                                 const Causes& causes) {
  const Clock::time_point started = Clock::now();
  const uint64_t first_call = runner().calls();
  Outcome start = runner().Decode(input, FreshRun());
  const Probe probe = {
      replayed.failure,
      {.time_limit = std::min(std::max(kAttemptTimeLimit, 10 * start.time), options_.time_limit),
       .check_leaks = replayed.failure.kind == FailureKind::kLeak}};
  ShrinkState state(runner(), probe, std::move(start.recorded), started + kReductionTime);
  const absl::Cleanup release = [this] { held_failure_ = nullptr; };
  held_failure_ = &replayed;

  // Taking things away brings in no cause, so edges may change. It clears the view for the rest.
  hold_ = [&](const EdgeSet& /*edges*/, const Case& content) {
    return runner().property().codec != Codec::kProvider ||
           IsMereRemoval(state.best().view(), content);
  };
  RunToFixedPoint(state, {{DeleteIterations, HoistSubtrees, DeleteItems, ShortenStrings}});
  hold_ = nullptr;
  ReducedFailure reduced = Measure(probe, state.best());

  const auto run_held = [&](std::span<void (*const)(ShrinkState&)> passes) {
    hold_ = [&, telling = causes.Telling(reduced)](const EdgeSet& edges, const Case& /*content*/) {
      return Includes(edges, telling) || KeepsTo(reduced, telling, edges);
    };
    const uint64_t gains = state.gains();
    RunToFixedPoint(state, passes);
    hold_ = nullptr;
    if (state.gains() > gains) reduced = Measure(probe, state.best());
  };
  run_held(
      {{DeleteIterations, DeleteItemsAndShiftIndices, DeleteSiblings, SimplifySpans, DeleteItems}});
  std::vector<void (*)(ShrinkState&)> all;
  for (const Pass& pass : kPasses) all.push_back(pass.run);
  run_held(all);
  reduced.time = Clock::now() - started;
  reduced.calls = runner().calls() - first_call;
  return reduced;
}

std::optional<Bug> TriageJob::Diagnose(std::string_view input, const ReplayResult& replayed,
                                       const Causes& causes, const Cause* cause,
                                       Shrinking shrinking) {
  const Outcome start = diagnoser_.Reproduce(input);
  if (!start.FailedAs(replayed.failure)) return std::nullopt;
  const absl::Cleanup release = [this] { held_failure_ = nullptr; };
  held_failure_ = &replayed;
  hold_ = nullptr;
  if (cause != nullptr)
    hold_ = [&](const EdgeSet& edges, const Case& content) {
      return causes.IsStill(*cause, edges, NeededValues(Tree(content)));
    };
  return diagnoser_.Diagnose({start.failure, start.recorded, start.time}, shrinking);
}

}  // namespace confute::internal

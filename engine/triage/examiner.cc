#include "engine/triage/examiner.h"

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

constexpr Duration kParingTime = seconds(20);
constexpr Duration kAttemptTimeLimit = seconds(1);

void RunToFixedPoint(Gate& gate, std::span<void (*const)(Gate&)> passes) {
  for (uint64_t gains = UINT64_MAX; std::exchange(gains, gate.gains()) != gate.gains();) {
    for (const auto pass : passes) pass(gate);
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
bool KeepsTo(const Specimen& specimen, const EdgeSet& telling, const EdgeSet& edges) {
  return !Intersection(edges, telling).empty() &&
         Includes(specimen.usual, Difference(edges, specimen.edges));
}

InvestigationOptions ForOneJob(InvestigationOptions options) {
  options.jobs = 1;
  options.on_status = nullptr;
  return options;
}

}  // namespace

Examiner::Examiner(const Property& property, const TriagePlan& plan)
    : options_(plan.options), investigator_(property, ForOneJob(plan.options)) {
  if (!plan.second_build.empty()) second_build_.emplace(plan.second_build, property, plan.options);
  runner().SetReviewer(
      [this](Outcome& outcome, bool is_single_run) { Review(outcome, is_single_run); });
}

RunOptions Examiner::FreshRun() const {
  return {.time_limit = options_.time_limit, .fresh = true, .check_leaks = options_.check_leaks};
}

void Examiner::Review(Outcome& outcome, bool is_single_run) {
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

Examination Examiner::Examine(std::string_view input,
                              const std::function<bool(const Failure&)>& is_steady) {
  Examination examination;
  auto& [failures, runs] = examination.rate;
  const Clock::time_point deadline = Clock::now() + kRerunTime;
  do {
    Outcome outcome = runner().Decode(input, FreshRun());
    ThrowIfMisuse(outcome);
    ++runs;
    if (!outcome.failed() || ++failures > 1) continue;
    examination.failure = std::move(outcome.failure);
    examination.failure.stack.clear();
    examination.edges = ReachedEdges(runner().edges());
    if (runs == 1 && (IsSlowToFail(examination.failure) || is_steady(examination.failure))) break;
  } while (runs < (examination.rate.always() ? kRunsIfFailing : kRunsIfPassing) &&
           (runs < kRunsIfSlow || Clock::now() < deadline) && !IsInterrupted());
  if (examination.rate.always() && second_build_)
    examination.second = second_build_->OpinionOn(input, runs);
  return examination;
}

void Examiner::SampleRandomCases(uint64_t seed) {
  Random random(seed);
  const Clock::time_point deadline = Clock::now() + kSampleTime;
  for (uint64_t cost = 0; cost < kSampleCost && Clock::now() < deadline && !IsInterrupted();) {
    cost += 5 + CostOf(runner().Replay(
                    {}, {.time_limit = kAttemptTimeLimit},
                    {Fill::kRandom, random.Next(), {.scale = random.Pick(kCaseScales)}}));
  }
}

Specimen Examiner::Measure(const Probe& probe, const Tree& tree) {
  RunOptions run = probe.options;
  run.bounded = false;
  run.repeat_group = 0;

  Random random(Combine(options_.seed, Hash(tree.view())));
  std::set<uint64_t> tried = {Hash(tree.view())};
  std::set<uint64_t> passed;
  std::map<uint32_t, size_t> visits;
  Case last_passing;
  runner().Replay(tree.view(), run);
  Specimen specimen;
  specimen.edges = specimen.needed = ReachedEdges(runner().edges());
  EdgeSet unavoidable = specimen.edges;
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
    if (fails) specimen.needed = Intersection(specimen.needed, edges);
    if (fails || !passed.insert(Hash(outcome.recorded)).second) continue;
    for (const uint32_t edge : edges) ++visits[edge];
    last_passing = std::move(outcome.recorded);
  }

  specimen.input = EncodeFor(runner().property(), tree.view());
  specimen.length = Length(tree.view());
  specimen.needs = NeededValues(tree);
  for (const auto& [edge, count] : visits) {
    if (count * kRareOdds >= passed.size()) specimen.usual.push_back(edge);
  }
  if (passed.empty()) specimen.usual = PassingEdges();
  // Several runs, so that what happens once in a process is left out.
  if (!passed.empty()) runner().Replay(last_passing, run);
  const EdgeSet rare = Difference(specimen.edges, specimen.usual);
  const std::vector<TimedEdge> timed =
      runner().TimeEdges(tree.view(), run, Union(rare, Difference(specimen.edges, unavoidable)));
  specimen.edges = Intersection(specimen.edges, ReachedEdges(runner().edges()));
  for (const TimedEdge one : timed) {
    if (Reaches(specimen.edges, one.edge))
      (Reaches(rare, one.edge) ? specimen.rare : specimen.optional).push_back(one);
  }
  return specimen;
}

Specimen Examiner::Pare(std::string_view input, const Examination& examination,
                        const Causes& causes) {
  const Clock::time_point started = Clock::now();
  const uint64_t first_call = runner().calls();
  Outcome start = runner().Decode(input, FreshRun());
  const Probe probe = {
      examination.failure,
      {.time_limit = std::min(std::max(kAttemptTimeLimit, 10 * start.time), options_.time_limit),
       .check_leaks = examination.failure.kind == FailureKind::kLeak}};
  Gate gate(runner(), probe, std::move(start.recorded), started + kParingTime);
  const absl::Cleanup release = [this] { held_failure_ = nullptr; };
  held_failure_ = &examination;

  // Taking things away brings in no cause, so edges may change. It clears the view for the rest.
  hold_ = [&](const EdgeSet& /*edges*/, const Case& content) {
    return runner().property().codec != Codec::kProvider ||
           IsMereRemoval(gate.best().view(), content);
  };
  RunToFixedPoint(gate, {{DeleteTurns, HoistSubtrees, DeleteItems, ShortenStrings}});
  hold_ = nullptr;
  Specimen specimen = Measure(probe, gate.best());

  const auto run_held = [&](std::span<void (*const)(Gate&)> passes) {
    hold_ = [&, telling = causes.Telling(specimen)](const EdgeSet& edges, const Case& /*content*/) {
      return Includes(edges, telling) || KeepsTo(specimen, telling, edges);
    };
    const uint64_t gains = gate.gains();
    RunToFixedPoint(gate, passes);
    hold_ = nullptr;
    if (gate.gains() > gains) specimen = Measure(probe, gate.best());
  };
  run_held({{DeleteTurns, DeleteItemsAndShiftIndices, DeleteSiblings, SimplifySpans, DeleteItems}});
  std::vector<void (*)(Gate&)> all;
  for (const Pass& pass : kPasses) all.push_back(pass.run);
  run_held(all);
  specimen.time = Clock::now() - started;
  specimen.calls = runner().calls() - first_call;
  return specimen;
}

std::optional<Bug> Examiner::Investigate(std::string_view input, const Examination& examination,
                                         const Causes& causes, const Cause* cause,
                                         Shrinking shrinking) {
  const Outcome start = investigator_.Reproduce(input);
  if (!start.FailedAs(examination.failure)) return std::nullopt;
  const absl::Cleanup release = [this] { held_failure_ = nullptr; };
  held_failure_ = &examination;
  hold_ = nullptr;
  if (cause != nullptr)
    hold_ = [&](const EdgeSet& edges, const Case& content) {
      return causes.IsStill(*cause, edges, NeededValues(Tree(content)));
    };
  return investigator_.Investigate({start.failure, start.recorded, start.time}, shrinking);
}

}  // namespace confute::internal

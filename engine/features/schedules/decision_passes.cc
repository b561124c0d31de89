// Passes for the decisions of a schedule. A run records only those that took effect, so each gain
// also drops the ones that it has made idle.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"
#include "engine/choice/size.h"
#include "engine/features/schedules/schedules.h"
#include "engine/schedule/decision.h"
#include "engine/schedule/sampler.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

using Decisions = std::vector<Decision>;

// Pairs of decisions are tried only in a schedule of at most this many.
constexpr size_t kMaxDecisionsToPair = 16;
constexpr size_t kSeedsForEachDecision = 200;
constexpr int kSeedsForEachEdit = 24;
constexpr size_t kMaxEditsToReschedule = 64;

Decisions DecisionsOf(const ShrinkState& state) {
  return ReadSchedule(state.best().view().schedule).decisions;
}

bool TryDecisions(ShrinkState& state, Decisions decisions) {
  return state.Try(Edit(state.best()).SetSchedule(WriteSchedule({std::move(decisions), {}})));
}

Decisions Without(Decisions decisions, size_t begin, size_t end) {
  decisions.erase(decisions.begin() + static_cast<ptrdiff_t>(begin),
                  decisions.begin() + static_cast<ptrdiff_t>(end));
  return decisions;
}

// A turn of some thread goes away if the switch to it leads to where it led, or if its work is done
// in the thread's turn before or after.
bool TryMerging(ShrinkState& state, const Decisions& decisions, size_t first, size_t second) {
  const Decisions rest = Without(decisions, second, second + 1);
  if (TryDecisions(state, Without(rest, first, first + 1))) return true;
  if (decisions[first].topic != Decision::Topic::kNextThread ||
      decisions[second].topic != Decision::Topic::kNextThread) {
    return false;
  }
  Decisions merged = rest;
  merged[first].value = decisions[second].value;
  if (TryDecisions(state, merged)) return true;
  merged[first] = {decisions[second].at, Decision::Topic::kNextThread, decisions[first].value};
  return TryDecisions(state, merged);
}

// Lets one thread run undisturbed. A switch to it leads to where its turn led.
Decisions WithoutSwitchesOf(const Decisions& decisions, ThreadId thread) {
  const auto is_own = [&](const Decision& decision) {
    return decision.at.thread == thread && decision.topic == Decision::Topic::kNextThread;
  };
  Decisions others;
  for (auto decision = decisions.begin(); decision != decisions.end(); ++decision) {
    if (is_own(*decision)) continue;
    Decision& kept = others.emplace_back(*decision);
    if (kept.topic == Decision::Topic::kNextThread && kept.value == thread &&
        decision + 1 != decisions.end() && is_own(decision[1])) {
      kept.value = decision[1].value;
    }
  }
  return others;
}

// Returns a seed that suits a run of about as many steps as these decisions suggest.
template <class Suits>
std::string FindSeed(const Decisions& decisions, Random& random, Suits suits) {
  std::map<ThreadId, uint32_t> points;
  for (const Decision& decision : decisions) points[decision.at.thread] = decision.at.point;
  uint64_t steps = 8;
  for (const auto& [thread, point] : points) steps += point + 2;
  while (true) {
    std::string seed = SampleSchedule(random);
    if (const ScheduleSampler sampler(seed); sampler.horizon() <= 2 * steps && suits(sampler))
      return seed;
  }
}

std::vector<Edit> SimplestEdits(const Tree& tree) {
  std::vector<Edit> edits;
  for (NodeId id = 0; id < tree.size() && edits.size() < kMaxEditsToReschedule; ++id) {
    const Node& node = tree[id];
    if (node.kind == Kind::kElement &&
        tree.Children(tree.Parent(id)).size() > tree[tree.Parent(id)].lo)
      edits.emplace_back(tree).Erase(id);
    if (node.kind == Kind::kString && node.text_size() > node.lo)
      edits.emplace_back(tree).SetText(id, tree.TextOf(id).substr(1));
    if (!node.IsWhole() || RankOf(node) == Rank()) continue;
    edits.emplace_back(tree).Set(id, IntegerOrigin(node));
    if (Magnitude(node) > 1)
      edits.emplace_back(tree).Set(id, WithMagnitude(node, Magnitude(node) - 1));
  }
  return edits;
}

}  // namespace

void DropDecisions(ShrinkState& state) {
  SweepChunks(
      state, [&] { return DecisionsOf(state).size(); },
      [&](size_t begin, size_t end) {
        TryDecisions(state, Without(DecisionsOf(state), begin, end));
        return true;
      });
}

void SimplifyDecisions(ShrinkState& state) {
  const Decisions decisions = DecisionsOf(state);
  if (decisions.size() > kMaxDecisionsToPair) return;
  for (size_t first = 0; first < decisions.size(); ++first) {
    for (size_t second = first + 1; second < decisions.size(); ++second) {
      if (TryMerging(state, decisions, first, second)) return;
    }
  }
  for (size_t i = 0; i < decisions.size(); ++i) {
    // A switch at a plain access can mostly wait for the next operation, which reads better.
    Decisions changed = decisions;
    changed[i].at = {changed[i].at.thread, changed[i].at.point + 1, 0};
    if (decisions[i].at.offset > 0 && TryDecisions(state, changed)) return;
    changed = decisions;
    if (--changed[i].value > 0 && decisions[i].topic == Decision::Topic::kStore &&
        TryDecisions(state, changed)) {
      return;
    }
  }
}

// Puts fewer random decisions in the place of some or all, since the shortest schedule for a bug
// may have little in common with the one that found it.
void FindShorterSchedule(ShrinkState& state) {
  const Decisions decisions = DecisionsOf(state);
  if (decisions.size() < 2) return;
  Random random(Hash(state.best().view()));
  const size_t seeds = kSeedsForEachDecision * std::min(decisions.size(), kMaxDecisionsToPair);
  for (size_t tries = 0; tries < seeds; ++tries) {
    const size_t length = 2 + random.SmallUpTo(decisions.size() - 2);
    const size_t first = random.UpTo(decisions.size() - length);
    const Decisions kept = random.OneIn(2)
                               ? Without(decisions, first, first + length)
                               : WithoutSwitchesOf(decisions, random.Pick(decisions).at.thread);
    const size_t dropped = decisions.size() - kept.size();
    if (TryDecisions(state, kept)) return;
    if (dropped < 2) continue;
    const std::string seed = FindSeed(decisions, random, [&](const ScheduleSampler& sampler) {
      return sampler.method() == ScheduleSampler::Method::kFewDecisions &&
             sampler.depth() < dropped;
    });
    if (state.Try(Edit(state.best()).SetSchedule(WriteSchedule({kept, {{0, seed}}})))) return;
  }
}

// Simpler values move the points of the threads, so the old decisions no longer meet them.
void ShrinkUnderOtherSchedules(ShrinkState& state) {
  const Decisions decisions = DecisionsOf(state);
  if (decisions.empty()) return;
  const Tree tree = state.best();
  Random random(Hash(tree.view()));
  std::vector<Edit> edits = SimplestEdits(tree);
  for (int round = 0; round < kSeedsForEachEdit; ++round) {
    for (Edit& edit : edits) {
      edit.SetSchedule(FindSeed(decisions, random, [](const auto& /*sampler*/) { return true; }));
      if (state.Try(edit)) return;
    }
  }
}

}  // namespace confute::internal

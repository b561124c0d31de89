// Passes for a pipeline of stages.

#include <vector>

#include "engine/features/stages/stages.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxRunsToPair = 60;

// One or two neighbouring turns of a repeat.
struct TurnRun {
  NodeId stage;
  NodeId begin;
  NodeId end;
};

std::vector<TurnRun> FindTurnRuns(const Tree& tree) {
  std::vector<TurnRun> runs;
  for (NodeId stage = 0; stage < tree.size(); ++stage) {
    if (tree[stage].tag.type != kStageType || tree[stage].kind != Kind::kGroup) continue;
    for (const NodeId list : tree.Children(stage)) {
      if (tree[list].kind != Kind::kList) continue;
      const std::vector<NodeId> turns = tree.Children(list);
      for (size_t count = 1; count <= 2 && count + tree[list].lo <= turns.size(); ++count) {
        for (size_t i = 0; i + count <= turns.size(); ++i)
          runs.push_back({stage, turns[i], tree.After(turns[i + count - 1])});
      }
    }
  }
  return runs;
}

}  // namespace

// A later stage often counts what an earlier one made, as a network does its packets.
void DeleteAcrossStages(ShrinkState& state) {
  const Tree& tree = state.best();
  const std::vector<TurnRun> runs = FindTurnRuns(tree);
  if (runs.size() > kMaxRunsToPair) return;
  for (const TurnRun& early : runs) {
    for (const TurnRun& late : runs) {
      if (late.stage >= tree.After(early.stage) &&
          state.Try(Edit(tree).Erase(early.begin, early.end).Erase(late.begin, late.end))) {
        return;
      }
    }
  }
}

}  // namespace confute::internal

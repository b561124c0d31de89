// The pass for a pipeline of stages.

#include <vector>

#include "engine/features/stages/stages.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxRangesToPair = 60;

// One or two neighbouring iterations of a repeat.
struct IterationRange {
  NodeId stage;
  NodeId begin;
  NodeId end;
};

std::vector<IterationRange> FindIterationRanges(const Tree& tree) {
  std::vector<IterationRange> ranges;
  for (NodeId stage = 0; stage < tree.size(); ++stage) {
    if (tree[stage].tag.type != kStageType || tree[stage].kind != Kind::kGroup) continue;
    for (const NodeId list : tree.Children(stage)) {
      if (tree[list].kind != Kind::kList) continue;
      const std::vector<NodeId> iterations = tree.Children(list);
      for (size_t count = 1; count <= 2 && count + tree[list].lo <= iterations.size(); ++count) {
        for (size_t i = 0; i + count <= iterations.size(); ++i)
          ranges.push_back({stage, iterations[i], tree.After(iterations[i + count - 1])});
      }
    }
  }
  return ranges;
}

}  // namespace

// Deletes from two stages at once. A later stage often has an iteration for each thing that an
// earlier one made, as a network has for each packet.
void DeleteAcrossStages(ShrinkState& state) {
  const Tree& tree = state.best();
  const std::vector<IterationRange> ranges = FindIterationRanges(tree);
  if (ranges.size() > kMaxRangesToPair) return;
  for (const IterationRange& early : ranges) {
    for (const IterationRange& late : ranges) {
      if (late.stage >= tree.After(early.stage) &&
          state.Try(Edit(tree).Erase(early.begin, early.end).Erase(late.begin, late.end))) {
        return;
      }
    }
  }
}

}  // namespace confute::internal

// Passes for an adopted harness, whose loops and recursion leave no spans.

#include <algorithm>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/features/adopted/adopted.h"

namespace confute::internal {
namespace {

// This many of the nearest ends are all tried, since a recursive iteration may contain others.
constexpr size_t kNearestEnds = 12;
constexpr NodeId kMaxOpeningDraws = 3;

// Where an iteration that starts at `id` may end: at each later draw from the same call site, or at
// the end of the case.
std::vector<NodeId> FindIterationEnds(const Tree& tree, NodeId id) {
  std::vector<NodeId> found;
  for (NodeId later = tree.After(id); later < tree.size(); later = tree.After(later)) {
    if (tree[later].tag.label == tree[id].tag.label) found.push_back(later);
  }
  found.push_back(tree.size());
  return found;
}

// Deletes from a draw up to a later one at the same call site, so that the rest keep their meaning.
template <bool kStartsAtString>
bool DeleteIterationsAt(ShrinkState& state, NodeId id) {
  const Tree& tree = state.best();
  if ((tree[id].kind == Kind::kString) != kStartsAtString) return false;
  const std::vector<NodeId> ends = FindIterationEnds(tree, id);
  for (size_t count = ends.size(); count > 0;
       count = count > kNearestEnds ? count / 2 : count - 1) {
    if (state.Try(Edit(tree).Erase(id, ends[count - 1]))) return true;
  }
  return false;
}

// Takes a nested value out of its container. That deletes the draws which open the container, and
// the later one which closes it: a draw from one of the same call sites, with another value.
bool UnwrapAt(ShrinkState& state, NodeId id) {
  const Tree& tree = state.best();
  const NodeId inner = FindIterationEnds(tree, id).front();
  const auto opening = tree.view().nodes.subspan(id, std::min(inner - id, kMaxOpeningDraws));
  for (NodeId closer = inner + 1; closer < tree.size() && !state.IsOutOfTime(); ++closer) {
    const auto is_closed_by_it = [&](const Node& node) {
      return node.tag.label == tree[closer].tag.label && node.value != tree[closer].value;
    };
    if (tree[closer].IsWhole() && tree.Parent(closer) == kNoNode &&
        absl::c_any_of(opening, is_closed_by_it) &&
        state.Try(Edit(tree).Erase(id, inner).Erase(closer))) {
      return true;
    }
  }
  return false;
}

// Repeats `attempt` at each outermost draw for as long as it gains.
void SweepDraws(ShrinkState& state, bool (*attempt)(ShrinkState&, NodeId)) {
  for (NodeId id = 0; id < state.best().size() && !state.IsOutOfTime();) {
    if (!attempt(state, id)) id = state.best().After(id);
  }
}

}  // namespace

void DeleteIterations(ShrinkState& state) { SweepDraws(state, DeleteIterationsAt<false>); }

// This is more than a removal: one function often reads both keys and values, so a string that is
// left may get another role.
void DeleteIterationsFromStrings(ShrinkState& state) {
  SweepDraws(state, DeleteIterationsAt<true>);
}

void UnwrapIterations(ShrinkState& state) { SweepDraws(state, UnwrapAt); }

}  // namespace confute::internal

// Passes for an adopted harness, whose loops and recursion leave no spans.

#include <algorithm>

#include "engine/features/adopted/adopted.h"

namespace confute::internal {
namespace {

// Each of the nearest few is tried, since a turn may hold turns of the same loop.
constexpr size_t kNearRecurrences = 6;
constexpr NodeId kMaxClosingDraws = 3;

// The later draws at the same call, and then the end of the case.
std::vector<NodeId> FindRecurrences(const Tree& tree, NodeId id) {
  std::vector<NodeId> found;
  for (NodeId later = tree.After(id); later < tree.size(); later = tree.After(later)) {
    if (tree[later].tag.label == tree[id].tag.label) found.push_back(later);
  }
  found.push_back(tree.size());
  return found;
}

bool DeleteIterationsAt(ShrinkState& state, NodeId id) {
  const Tree& tree = state.best();
  const std::vector<NodeId> ends = FindRecurrences(tree, id);
  for (size_t count = ends.size(); count > 0;
       count = count > 2 * kNearRecurrences ? count / 2 : count - 1) {
    if (state.Try(Edit(tree).Erase(id, ends[count - 1]))) return true;
  }
  return false;
}

// From one draw to a later one at the same call: the harness then reads on as it did from there.
void SweepIterations(ShrinkState& state, bool starts_at_strings) {
  const Tree& tree = state.best();
  for (NodeId id = 0; id < tree.size() && !state.IsOutOfTime();) {
    const bool is_start = (tree[id].kind == Kind::kString) == starts_at_strings;
    if (!is_start || !DeleteIterationsAt(state, id)) id = tree.After(id);
  }
}

}  // namespace

void DeleteIterations(ShrinkState& state) { SweepIterations(state, /*starts_at_strings=*/false); }

// One helper often reads both keys and values, so this can give a string another role.
void DeleteIterationsFromStrings(ShrinkState& state) {
  SweepIterations(state, /*starts_at_strings=*/true);
}

// Taking a value out of its container drops draws before it, and the container's last ones too.
void UnwrapIterations(ShrinkState& state) {
  const Tree& tree = state.best();
  const auto unwrap = [&](NodeId id) {
    const NodeId inner = FindRecurrences(tree, id).front();
    for (NodeId closer = inner + 1; closer < tree.size() && !state.IsOutOfTime(); ++closer) {
      const auto opens_alike = [&](const Node& node) {
        return node.tag.label == tree[closer].tag.label && node.value != tree[closer].value;
      };
      const auto dropped = tree.view().nodes.subspan(id, std::min(inner - id, kMaxClosingDraws));
      if (tree[closer].IsWhole() && tree.Parent(closer) == kNoNode &&
          std::any_of(dropped.begin(), dropped.end(), opens_alike) &&
          state.Try(Edit(tree).Erase(id, inner).Erase(closer))) {
        return true;
      }
    }
    return false;
  };
  for (NodeId id = 0; id < tree.size() && !state.IsOutOfTime();) {
    if (!unwrap(id)) id = tree.After(id);
  }
}

}  // namespace confute::internal

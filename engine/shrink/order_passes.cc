// Passes that move parts of a case, so that the simpler ones come first.

#include <algorithm>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/choice/size.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

// Bounds on how far ahead to look, which keep these passes linear.
constexpr int kMaxSwapPartners = 4;
constexpr NodeId kMaxSwapDistance = 256;

bool IsSimpler(const Tree& tree, NodeId a, NodeId b) {
  return std::is_lt(CompareRanks(Subtree(tree.view(), a), Subtree(tree.view(), b)));
}

NodeId NextListOfSameType(const Tree& tree, NodeId list) {
  for (NodeId id = tree.After(list); id < tree.size(); ++id) {
    if (tree[id].kind == Kind::kList && SameType(tree[id], tree[list])) return id;
  }
  return kNoNode;
}

// Moves the elements of `list` from `first` on to the front of the next list like it.
bool TryMovingElements(ShrinkState& state, NodeId list, NodeId first) {
  const Tree& tree = state.best();
  const NodeId target = NextListOfSameType(tree, list);
  if (target == kNoNode) return false;
  const NodeId end = tree.After(list) - 1;
  Edit edit(tree);
  edit.Insert(target + 1, first, end);
  const NodeId holder = tree.Parent(list);
  const bool empties_element =
      first == list + 1 && IsOfKind(tree, holder, Kind::kElement) && !tree.Contains(holder, target);
  return (empties_element && state.Try(Edit(edit).Erase(holder))) ||
         state.Try(edit.Erase(first, end));
}

}  // namespace

// Moves the elements of each list into the next list of its type.
void MergeLists(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const auto has_elements = [&] {
      return IsOfKind(tree, id, Kind::kList) && tree[id].extent > 1;
    };
    while (has_elements() && TryMovingElements(state, id, id + 1)) {
    }
    // The next list may have room for only some of them, so move them one at a time.
    while (has_elements()) {
      const NodeId target = NextListOfSameType(tree, id);
      const std::vector<NodeId> elements = tree.Children(id);
      if (target == kNoNode || tree.Children(target).size() + elements.size() <= tree[target].hi ||
          !TryMovingElements(state, id, elements.back())) {
        return;
      }
    }
  });
}

void SortSiblings(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachParent(state, [&](NodeId parent) {
    std::vector<NodeId> children = tree.Children(parent);
    if (children.size() < 3) return;
    std::erase_if(children, [&, last = children.back()](NodeId id) {
      return !SameType(tree[id], tree[last]);
    });
    std::vector<NodeId> sorted = children;
    absl::c_sort(sorted, [&](NodeId a, NodeId b) {
      return IsSimpler(tree, a, b) || (a < b && !IsSimpler(tree, b, a));
    });
    Edit edit(tree);
    for (size_t i = 0; i < children.size(); ++i) edit.Replace(children[i], sorted[i]);
    state.Try(edit);
  });
}

void SwapSubtrees(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    if (!IsDrawnValue(tree[id])) return;
    const NodeId end = std::min(tree.size(), tree.After(id) + kMaxSwapDistance);
    int partners = 0;
    for (NodeId other = tree.After(id); other < end && partners < kMaxSwapPartners; ++other) {
      if (!SameType(tree[id], tree[other]) || !IsSimpler(tree, other, id)) continue;
      if (state.Try(Edit(tree).Replace(id, other).Replace(other, id))) return;
      ++partners;
    }
  });
}

}  // namespace confute::internal

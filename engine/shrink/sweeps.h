// The ways in which passes find nodes and go through a case.
//
// An attempt takes time in proportion to the size of the case, so one attempt for each item of a
// long sequence would take quadratic time. After many misses in a row, a sweep therefore tries only
// a sample of the remaining places. Small cases are always swept in full.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// From this many items on, a sequence is first tried as a whole.
inline constexpr size_t kLongSequence = 32;

// False for kNoNode, and for an id that a gain has put past the end of the tree.
inline bool IsOfKind(const Tree& tree, NodeId id, Kind kind) {
  return id < tree.size() && tree[id].kind == kind;
}

// Whether a generator drew this node as a value, and not to say whether its list goes on.
inline bool IsDrawnValue(const Node& node) {
  return node.kind != Kind::kElement && node.kind != Kind::kEnd;
}

// The nodes from `first` on that `suits` accepts.
template <class Predicate>
std::vector<NodeId> FindNodes(const Tree& tree, Predicate suits, NodeId first = 0) {
  std::vector<NodeId> found;
  for (NodeId id = first; id < tree.size(); ++id) {
    if (suits(tree[id])) found.push_back(id);
  }
  return found;
}

// After this many misses in a row, a sweep of this case goes on with a sample.
size_t MaxMissesInARow(const Tree& tree);

// Calls `visit` with the ids of the best case in preorder. `visit` may change that case.
void ForEachNode(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit);

// The same for spans, after a first call with kNoNode for the root.
void ForEachParent(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit);

// Offers ranges [begin, end) of a sequence, from its end backwards: the whole, then halves, then
// quarters, down to single items. `size` is asked again after each, as `attempt` may delete them.
// `attempt` returns false if the range gave it nothing to try. Returns whether any of them gained.
bool SweepChunks(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                 absl::FunctionRef<bool(size_t, size_t)> attempt);

// Offers single items of a sequence so long that SweepChunks may have skipped some, and allows far
// more misses. Of neighbours that `equals_next` finds equal, it offers only one.
void SweepItems(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                absl::FunctionRef<bool(size_t)> equals_next,
                absl::FunctionRef<void(size_t)> attempt);

}  // namespace confute::internal

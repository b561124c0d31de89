// Leaves a run of elements out of a recipe.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// A recipe is known by the node of its size, which the others follow.
inline NodeId KeyOfRecipe(NodeId size) { return size + 1; }
inline NodeId PatternOfRecipe(NodeId size) { return size + 2; }
inline NodeId BitsOfRecipe(NodeId size) { return size + 3; }
inline NodeId GapsOfRecipe(NodeId size) { return size + 4; }
inline NodeId ColumnGapsOfRecipe(const Tree& tree, NodeId size) {
  return tree.After(tree.After(GapsOfRecipe(size)));
}

// Adds positions [begin, end) to a list of gaps. Returns false if there would be too many.
bool AddGap(const Tree& tree, NodeId list, uint64_t begin, uint64_t end, Edit& edit);

// Calls `drop(begin, end)`, which returns whether it gained, on halves and quarters until none
// goes.
void DropEighths(absl::FunctionRef<uint64_t()> size,
                 absl::FunctionRef<bool(uint64_t, uint64_t)> drop);

// The integers among the nodes [first, last) that have as many values as there are positions.
struct IndexScope {
  NodeId first;
  NodeId last;
  uint64_t positions;
};

// Tries an edit that drops positions [begin, end), with the indices still on their elements.
bool TryWithIndices(ShrinkState& state, const Edit& edit, IndexScope scope, uint64_t begin,
                    uint64_t end);

}  // namespace confute::internal

// Finds and edits the parts of recipes, grids and graphs, for the passes in this folder.
#pragma once

#include <confute/internal/large_layout.h>

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/choice/recipe_layout.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

inline bool IsGraph(const Node& node) {
  return node.tag.type == kGraphType && node.kind == Kind::kGroup;
}

// A `recipe` is the id of the node that holds its size. Its other parts follow that node.
inline NodeId KeyOfRecipe(NodeId recipe) { return recipe + 1; }
inline NodeId PatternOfRecipe(NodeId recipe) { return recipe + 2; }
inline NodeId BitsOfRecipe(NodeId recipe) { return recipe + 3; }
inline NodeId GapsOfRecipe(NodeId recipe) { return recipe + 4; }
inline NodeId ColumnGapsOfRecipe(const Tree& tree, NodeId recipe) {
  return tree.After(tree.After(GapsOfRecipe(recipe)));
}

// Leaves positions [begin, end) out of a recipe, by adding them to one of its lists of gaps.
// Returns false if there would be too many gaps.
bool AddGap(const Tree& tree, NodeId list, uint64_t begin, uint64_t end, Edit& edit);

// Calls `drop(begin, end)` on halves and quarters, until it returns false for them all.
void DropLargeParts(absl::FunctionRef<uint64_t()> size,
                    absl::FunctionRef<bool(uint64_t, uint64_t)> drop);

// Among the nodes [first, last), an integer with `positions` values is taken for an index.
struct IndexScope {
  NodeId first;
  NodeId last;
  uint64_t positions;
};

// Tries an edit that drops positions [begin, end), with each index still at the same element.
bool TryWithIndices(ShrinkState& state, const Edit& edit, IndexScope scope, uint64_t begin,
                    uint64_t end);

// Whether the recipe shares its size with other collections, or holds a grid's cells.
bool LiesOnAnAxis(const Tree& tree, NodeId recipe);

bool IsSpanningTree(const Tree& tree, NodeId recipe);
// Contracts the edges [begin, end) of a spanning tree, and renumbers later draws of vertices.
bool TryContracting(ShrinkState& state, NodeId recipe, uint64_t begin, uint64_t end);

}  // namespace confute::internal

// Finds and edits the parts of recipes, grids and graphs, for the passes in this folder.
#pragma once

#include <confute/internal/large_layout.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/choice/recipe_layout.h"
#include "engine/choice/tree.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

inline bool IsGrid(const Node& node) {
  return node.tag.type == kGridType && node.kind == Kind::kGroup;
}
inline bool IsGraph(const Node& node) {
  return node.tag.type == kGraphType && node.kind == Kind::kGroup;
}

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

struct Axis {
  // A plain collection counts as a grid of one column.
  struct Member {
    NodeId items;  // A list, or a recipe's size.
    uint64_t columns = 1;
    bool has_rows_on_axis = true;
    bool has_columns_on_axis = false;
  };

  NodeId counter;
  NodeId end;  // Of the draws that can depend on the counter.
  uint64_t size;
  std::vector<Member> members = {};
};

std::optional<Axis> FindAxis(const Tree& tree, NodeId counter);

// Whether a list or a recipe's size has only one size to choose from.
bool HasFixedSize(const Node& node);

bool LiesOnAnAxis(const Tree& tree, NodeId recipe);

bool IsSpanningTree(const Tree& tree, NodeId recipe);

// Contracts the tree's edges [begin, end). Later draws follow the vertices that stay.
bool TryContracting(ShrinkState& state, NodeId recipe, uint64_t begin, uint64_t end);

}  // namespace confute::internal

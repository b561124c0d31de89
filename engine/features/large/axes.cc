#include "engine/features/large/axes.h"

#include <algorithm>

#include "engine/features/large/nodes.h"

namespace confute::internal {
namespace {

// What one turn of a loop draws says nothing of the next.
NodeId EndOfTurn(const Tree& tree, NodeId id) {
  while (id != kNoNode && tree[id].kind != Kind::kElement) id = tree.Parent(id);
  return tree.After(id);
}

// Returns whether the grid lies on the axis.
bool AddGrid(const Tree& tree, NodeId grid, Axis& axis) {
  if (tree[grid].extent < 4) return false;  // Its generator was interrupted.
  const auto is_on_axis = [&](NodeId id) {
    return id == axis.counter || (tree[id].lo == axis.size && tree[id].hi == axis.size);
  };
  const NodeId rows = grid + 1;
  const NodeId columns = grid + 2;
  if (!is_on_axis(rows) && !is_on_axis(columns)) return false;
  axis.members.push_back({grid + 4, tree[columns].value, is_on_axis(rows), is_on_axis(columns)});
  return true;
}

bool HoldsCells(const Tree& tree, NodeId items) {
  return items >= 4 && IsGrid(tree[items - 4]) && IsForm(tree[items - 1]);
}

}  // namespace

bool HasFixedSize(const Node& node) {
  return (node.kind == Kind::kList || IsRecipeSize(node)) && node.lo == node.hi;
}

std::optional<Axis> FindAxis(const Tree& tree, NodeId counter) {
  if (counter >= tree.size()) return std::nullopt;
  const Node& node = tree[counter];
  const NodeId parent = tree.Parent(counter);
  if (node.kind != Kind::kInteger || node.value == node.lo) return std::nullopt;
  // Graphs and recipes have passes of their own.
  if (parent != kNoNode && (IsGraph(tree[parent]) || IsForm(tree[parent]))) return std::nullopt;

  Axis axis = {counter, EndOfTurn(tree, counter), node.value};
  bool has_grid = parent != kNoNode && IsGrid(tree[parent]) && AddGrid(tree, parent, axis);
  for (NodeId id = counter + 1; id < axis.end; ++id) {
    if (IsGraph(tree[id])) {
      id += tree[id].extent;
    } else if (IsGrid(tree[id])) {
      has_grid |= AddGrid(tree, id, axis);
    } else if (HasFixedSize(tree[id]) && tree[id].lo == axis.size && !HoldsCells(tree, id)) {
      axis.members.push_back({id});
    }
  }
  return has_grid || axis.members.size() > 1 ? std::optional(axis) : std::nullopt;
}

bool LiesOnAnAxis(const Tree& tree, NodeId recipe) {
  if (HoldsCells(tree, recipe)) return true;
  if (!HasFixedSize(tree[recipe])) return false;
  for (NodeId id = 0; id < recipe; ++id) {
    if (tree[id].value != tree[recipe].value) continue;
    const std::optional<Axis> axis = FindAxis(tree, id);
    if (axis && std::any_of(axis->members.begin(), axis->members.end(),
                            [&](const Axis::Member& member) { return member.items == recipe; }))
      return true;
  }
  return false;
}

}  // namespace confute::internal

// Passes that delete the same positions from parallel arrays, and rows and columns from grids.
//
// An axis is a number that gives the size of several collections, or of a grid's rows or columns.
// A position on it can be deleted only from all of them at once.

#include <confute/internal/many.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "engine/features/large/collections.h"
#include "engine/features/large/large.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

struct Axis {
  // A plain collection counts as a grid of one column.
  struct Member {
    NodeId items;  // A list, or a recipe.
    uint64_t columns = 1;
    bool has_rows_on_axis = true;
    bool has_columns_on_axis = false;
  };

  NodeId counter;
  NodeId end;  // The end of the draws that can depend on the counter.
  uint64_t size;
  std::vector<Member> members = {};
};

bool IsGrid(const Node& node) { return node.tag.type == kGridType && node.kind == Kind::kGroup; }

// A number that is drawn in one iteration of a loop does not size anything in the next.
NodeId EndOfIteration(const Tree& tree, NodeId id) {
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

  Axis axis = {counter, EndOfIteration(tree, counter), node.value};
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

bool TryDeletingPositions(ShrinkState& state, NodeId counter, uint64_t begin, uint64_t end) {
  const Tree& tree = state.best();
  const std::optional<Axis> axis = FindAxis(tree, counter);
  if (!axis || axis->size - tree[counter].lo < end - begin) return false;
  Edit edit(tree);
  edit.Set(counter, axis->size - (end - begin));
  const auto is_deleted = [&](uint64_t position) { return begin <= position && position < end; };
  std::vector<bool> is_erased(tree.size());  // The rows of a matrix are members too.
  for (const auto& [items, columns, has_rows, has_columns] : axis->members) {
    if (is_erased[items]) continue;
    if (IsRecipeSize(tree[items])) {
      if (end == axis->size) continue;  // A smaller size alone drops the last positions.
      if (has_rows && !AddGap(tree, GapsOfRecipe(items), begin, end, edit)) return false;
      if (has_columns && !AddGap(tree, ColumnGapsOfRecipe(tree, items), begin, end, edit))
        return false;
      continue;
    }
    uint64_t index = 0;
    for (const NodeId item : tree.Children(items)) {
      if ((has_rows && is_deleted(index / columns)) ||
          (has_columns && is_deleted(index % columns))) {
        edit.Erase(item);
        std::fill(is_erased.begin() + item, is_erased.begin() + tree.After(item), true);
      }
      ++index;
    }
  }
  return TryWithIndices(state, edit, {counter + 1, axis->end, axis->size}, begin, end);
}

bool HasRecipes(const Tree& tree, const Axis& axis) {
  return absl::c_any_of(
      axis.members, [&](const Axis::Member& member) { return IsRecipeSize(tree[member.items]); });
}

template <class Visitor>
void ForEachAxis(const ShrinkState& state, Visitor visit) {
  const Tree& tree = state.best();
  // Most integers equal no size, and so need no search for members.
  absl::flat_hash_set<uint64_t> sizes;
  for (const Node& node : tree.view().nodes) {
    if (HasFixedSize(node) || IsSize(node)) sizes.insert(IsSize(node) ? node.value : node.lo);
  }
  ForEachNode(state, [&](NodeId id) {
    if (!sizes.contains(tree[id].value)) return;
    if (const std::optional<Axis> axis = FindAxis(tree, id)) visit(*axis);
  });
}

uint64_t SizeOfAxis(const ShrinkState& state, NodeId counter) {
  const std::optional<Axis> axis = FindAxis(state.best(), counter);
  return axis && !state.IsOutOfTime() ? axis->size : 0;
}

}  // namespace

bool LiesOnAnAxis(const Tree& tree, NodeId recipe) {
  if (HoldsCells(tree, recipe)) return true;
  if (!HasFixedSize(tree[recipe])) return false;
  const auto is_recipe = [&](const Axis::Member& member) { return member.items == recipe; };
  for (NodeId id = 0; id < recipe; ++id) {
    if (tree[id].value != tree[recipe].value) continue;
    const std::optional<Axis> axis = FindAxis(tree, id);
    if (axis && absl::c_any_of(axis->members, is_recipe)) return true;
  }
  return false;
}

// Attempts on recipes are slow and their gaps are few, so this drops only large parts.
void NarrowAxes(ShrinkState& state) {
  ForEachAxis(state, [&](const Axis& axis) {
    if (!HasRecipes(state.best(), axis)) return;
    DropLargeParts([&] { return SizeOfAxis(state, axis.counter); },
                   [&](uint64_t begin, uint64_t end) {
                     return TryDeletingPositions(state, axis.counter, begin, end);
                   });
  });
}

void DeleteAlongAxes(ShrinkState& state) {
  ForEachAxis(state, [&](const Axis& axis) {
    if (axis.size > kMaxSpelledOutElements && HasRecipes(state.best(), axis)) return;
    SweepChunks(
        state, [&] { return SizeOfAxis(state, axis.counter); },
        [&](size_t begin, size_t end) {
          TryDeletingPositions(state, axis.counter, begin, end);
          return true;
        });
  });
}

}  // namespace confute::internal

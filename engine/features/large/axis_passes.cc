// Passes that delete the same positions from parallel arrays, and rows and columns from grids.

#include <confute/internal/many.h>

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/features/large/axes.h"
#include "engine/features/large/gaps.h"
#include "engine/features/large/large.h"
#include "engine/features/large/nodes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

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
      if (end == axis->size) continue;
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
  return std::any_of(axis.members.begin(), axis.members.end(),
                     [&](const Axis::Member& member) { return IsRecipeSize(tree[member.items]); });
}

template <class Visitor>
void ForEachAxis(const ShrinkState& state, Visitor visit) {
  const Tree& tree = state.best();
  // Spares most integers the search for members.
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

void NarrowAxes(ShrinkState& state) {
  ForEachAxis(state, [&](const Axis& axis) {
    if (!HasRecipes(state.best(), axis)) return;
    DropEighths([&] { return SizeOfAxis(state, axis.counter); },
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

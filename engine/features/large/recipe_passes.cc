// Passes that bring a recipe down to a size at which it is recorded as a list. Every attempt on a
// huge case is slow, so they try tiny sizes before they bisect.

#include <confute/internal/many.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/choice/recipe.h"
#include "engine/features/large/collections.h"
#include "engine/features/large/large.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

// A recipe can have only a few gaps, so none is spent on less than a quarter.
constexpr std::pair<uint64_t, uint64_t> kEighthsToDrop[] = {{4, 8}, {0, 4}, {2, 6}, {6, 8},
                                                            {0, 2}, {2, 4}, {4, 6}};

constexpr uint64_t kTinySizes[] = {1, 2, 3, 5, 12, kMaxSpelledOutElements};
constexpr uint64_t kKeysToTry = 3;
// While other recipes stay huge, even these attempts are slow.
constexpr uint64_t kTinySizesForOne[] = {1, 5, kMaxSpelledOutElements};

constexpr uint64_t kLargestListedSize[] = {kMaxSpelledOutElements};
constexpr uint64_t kKeysForATree = 8;

constexpr ValuePattern kExtremePatterns[] = {ValuePattern::kMost, ValuePattern::kLeast,
                                             ValuePattern::kAlternating, ValuePattern::kAscending,
                                             ValuePattern::kDescending};

// The gaps of the list and a new one for positions [begin, end), in order and merged.
Gaps GapsWith(const Tree& tree, NodeId list, uint64_t begin, uint64_t end) {
  Gaps gaps;
  for (const NodeId gap : tree.Children(list))
    gaps.push_back({tree[gap + 1].value, tree[gap + 2].value});
  const auto starts_earlier = [](const Gap& a, const Gap& b) { return a.start < b.start; };
  absl::c_sort(gaps, starts_earlier);
  const uint64_t start = IndexAt(gaps, begin);
  gaps.push_back({start, IndexAt(gaps, end - 1) + 1 - start});
  absl::c_sort(gaps, starts_earlier);
  Gaps merged;
  for (const Gap& gap : gaps) {
    if (merged.empty() || gap.start > merged.back().start + merged.back().count)
      merged.push_back(gap);
    Gap& last = merged.back();
    last.count = std::max(last.count, gap.start + gap.count - last.start);
  }
  return merged;
}

// If an earlier draw gives the recipe its least size, this lowers that too.
void ResizeRecipe(const Tree& tree, NodeId id, uint64_t size, Edit& edit) {
  edit.Set(id, size);
  if (size >= tree[id].lo) return;
  if (const NodeId counter = FindCounter(tree, tree.Parent(id), tree[id].value); counter != kNoNode)
    edit.Set(counter, size + tree[counter].value - tree[id].value);
}

std::vector<NodeId> FindLargeSizes(const Tree& tree) {
  return FindNodes(tree, [](const Node& node) {
    return IsRecipeSize(node) || (IsSize(node) && node.value > kMaxSpelledOutElements);
  });
}

// Sets all of `sizes` to each of `values` in turn, with that many keys for each.
bool TryTinySizes(ShrinkState& state, std::span<const NodeId> sizes,
                  std::span<const uint64_t> values, uint64_t keys) {
  const Tree& tree = state.best();
  for (const uint64_t size : values) {
    for (uint64_t salt = 0; salt < keys; ++salt) {
      Edit edit(tree);
      for (const NodeId id : sizes) {
        if (!IsRecipeSize(tree[id])) {
          edit.Set(id, std::max(size, tree[id].lo));
          continue;
        }
        ResizeRecipe(tree, id, size, edit);
        edit.Set(KeyOfRecipe(id), tree[KeyOfRecipe(id)].value + salt);
      }
      if (state.Try(edit)) return true;
    }
  }
  return false;
}

bool TryDropping(ShrinkState& state, NodeId id, uint64_t begin, uint64_t end) {
  const Tree& tree = state.best();
  const uint64_t size = tree[id].value;
  Edit edit(tree);
  // A smaller size alone leaves out the last elements.
  if (end < size && !AddGap(tree, GapsOfRecipe(id), begin, end, edit)) return false;
  ResizeRecipe(tree, id, size - (end - begin), edit);
  return TryWithIndices(state, edit, {tree.After(tree.Parent(id)), tree.size(), size}, begin, end);
}

void NarrowRecipe(ShrinkState& state, NodeId id) {
  const Tree& tree = state.best();
  const auto drop = IsSpanningTree(tree, id) ? TryContracting : TryDropping;
  DropLargeParts([&] { return id < tree.size() && IsRecipeSize(tree[id]) ? tree[id].value : 0; },
                 [&](uint64_t begin, uint64_t end) { return drop(state, id, begin, end); });
}

}  // namespace

bool AddGap(const Tree& tree, NodeId list, uint64_t begin, uint64_t end, Edit& edit) {
  if (list >= tree.size() || !IsRecipeGaps(tree[list])) return false;
  const Gaps gaps = GapsWith(tree, list, begin, end);
  if (gaps.size() > kMaxGaps) return false;
  Node element = WithValue(ListEnd(), 1);
  element.kind = Kind::kElement;
  element.extent = 2;
  Node number = ListEnd();
  number.kind = Kind::kInteger;
  number.hi = UINT64_MAX;
  std::vector<Node> items;
  for (const auto [start, count] : gaps)
    items.insert(items.end(), {element, WithValue(number, start), WithValue(number, count)});
  edit.Write(list + 1, tree.After(list) - 1, items);
  return true;
}

void DropLargeParts(absl::FunctionRef<uint64_t()> size,
                    absl::FunctionRef<bool(uint64_t, uint64_t)> drop) {
  const auto drop_part = [&](std::pair<uint64_t, uint64_t> eighths) {
    const uint64_t begin = size() * eighths.first / 8;
    const uint64_t end = size() * eighths.second / 8;
    return begin < end && drop(begin, end);
  };
  while (absl::c_any_of(kEighthsToDrop, drop_part)) {
  }
}

bool TryWithIndices(ShrinkState& state, const Edit& edit, IndexScope scope, uint64_t begin,
                    uint64_t end) {
  const Tree& tree = state.best();
  Edit shifted = edit;
  for (NodeId id = scope.first; id < scope.last; ++id) {
    const Node& node = tree[id];
    if (node.kind != Kind::kInteger || node.hi - node.lo + 1 != scope.positions ||
        IsRecipeSize(node) || IsSize(node))
      continue;
    const uint64_t position = node.value - node.lo;
    shifted.Set(id, node.value - (std::clamp(position, begin, end) - begin));
  }
  // The ranges may match by coincidence, so the edit is also tried unshifted.
  return state.Try(shifted) || state.Try(edit);
}

// A failure that needs many elements, such as an overflow, may need fewer if they are extreme.
void StrengthenRecipes(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    if (!IsRecipeSize(tree[id])) return;
    for (const ValuePattern pattern : kExtremePatterns) {
      Edit edit(tree);
      ResizeRecipe(tree, id, tree[id].value - tree[id].value / 16, edit);
      edit.Set(PatternOfRecipe(id), static_cast<uint64_t>(pattern));
      if (state.Try(edit.Set(BitsOfRecipe(id), tree[BitsOfRecipe(id)].hi))) return;
    }
  });
}

void TryTinyRecipes(ShrinkState& state) {
  const std::vector<NodeId> sizes = FindLargeSizes(state.best());
  if (sizes.empty() || TryTinySizes(state, sizes, kTinySizes, kKeysToTry)) return;
  // Contracting a tree changes its paths. While there are still many queries, one of them may fail
  // on a new small tree, so try that before they shrink.
  for (const NodeId& id : std::span(sizes).first(sizes.size() - 1)) {
    if (IsSpanningTree(state.best(), id) &&
        TryTinySizes(state, {&id, 1}, kLargestListedSize, kKeysForATree))
      return;
  }
}

// Deleting a list's element is the quickest way to be rid of the recipes within it.
void DeleteItemsWithRecipes(ShrinkState& state) {
  DeleteItemsIn(state, [](const Tree& tree, NodeId id) {
    return IsOfKind(tree, id, Kind::kList) &&
           std::any_of(&tree[id], &tree[id] + tree[id].extent, IsRecipeSize);
  });
}

void ShrinkRecipes(ShrinkState& state) {
  const Tree& tree = state.best();
  std::vector<NodeId> sizes = FindLargeSizes(tree);
  // Start from the last: indices can be kept at their elements only once they are a plain list.
  absl::c_reverse(sizes);
  for (const NodeId id : sizes) {
    if (id >= tree.size() || !IsRecipeSize(tree[id]) || LiesOnAnAxis(tree, id)) continue;
    if (!TryTinySizes(state, {&id, 1}, kTinySizesForOne, 1)) NarrowRecipe(state, id);
  }
}

}  // namespace confute::internal

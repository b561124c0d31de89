#include "engine/features/large/gaps.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/choice/recipe.h"
#include "engine/features/large/nodes.h"

namespace confute::internal {
namespace {

// Smaller parts would gain too little for a gap.
constexpr std::pair<uint64_t, uint64_t> kEighthsToDrop[] = {{4, 8}, {0, 4}, {2, 6}, {6, 8},
                                                            {0, 2}, {2, 4}, {4, 6}};

Gaps WidenGaps(const Tree& tree, NodeId list, uint64_t begin, uint64_t end) {
  Gaps gaps;
  for (const NodeId gap : tree.Children(list))
    gaps.push_back({tree[gap + 1].value, tree[gap + 2].value});
  const auto starts_earlier = [](const Gap& a, const Gap& b) { return a.start < b.start; };
  std::sort(gaps.begin(), gaps.end(), starts_earlier);
  const uint64_t start = IndexAt(gaps, begin);
  gaps.push_back({start, IndexAt(gaps, end - 1) + 1 - start});
  std::sort(gaps.begin(), gaps.end(), starts_earlier);
  Gaps merged;
  for (const Gap& gap : gaps) {
    if (merged.empty() || gap.start > merged.back().start + merged.back().count) {
      merged.push_back(gap);
    } else {
      merged.back().count =
          std::max(merged.back().count, gap.start + gap.count - merged.back().start);
    }
  }
  return merged;
}

}  // namespace

bool AddGap(const Tree& tree, NodeId list, uint64_t begin, uint64_t end, Edit& edit) {
  if (list >= tree.size() || !IsRecipeGaps(tree[list])) return false;
  const Gaps gaps = WidenGaps(tree, list, begin, end);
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

void DropEighths(absl::FunctionRef<uint64_t()> size,
                 absl::FunctionRef<bool(uint64_t, uint64_t)> drop) {
  const auto drop_part = [&](std::pair<uint64_t, uint64_t> eighths) {
    const uint64_t begin = size() * eighths.first / 8;
    const uint64_t end = size() * eighths.second / 8;
    return begin < end && drop(begin, end);
  };
  while (std::any_of(std::begin(kEighthsToDrop), std::end(kEighthsToDrop), drop_part)) {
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
  return state.Try(shifted) || state.Try(edit);  // A draw may have such a range by chance.
}

}  // namespace confute::internal

// Passes that bring a recipe down to a size at which it is recorded as a list. Every attempt on a
// huge case is slow, so they try tiny sizes before they bisect.

#include <confute/internal/many.h>

#include <algorithm>

#include "engine/choice/node_types.h"
#include "engine/choice/recipe.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/sequences.h"

namespace confute::internal {
namespace {

constexpr uint64_t kTinySizes[] = {1, 2, 3, 5, 12, kMaxSpelledOutElements};
constexpr uint64_t kKeysToTry = 3;
// While other recipes stay huge, even these attempts are slow.
constexpr uint64_t kTinySizesForOne[] = {1, 5, kMaxSpelledOutElements};

constexpr ValuePattern kExtremePatterns[] = {ValuePattern::kMost, ValuePattern::kLeast,
                                             ValuePattern::kAlternating, ValuePattern::kAscending,
                                             ValuePattern::kDescending};

// Parts of a recipe to leave out, in eighths. Smaller parts would gain too little for a gap.
constexpr std::pair<uint64_t, uint64_t> kEighthsToDrop[] = {{4, 8}, {0, 4}, {2, 6}, {6, 8},
                                                            {0, 2}, {2, 4}, {4, 6}};

// A recipe is known by the node of its size, which the others follow.
NodeId KeyOfRecipe(NodeId size) { return size + 1; }
NodeId PatternOfRecipe(NodeId size) { return size + 2; }
NodeId BitsOfRecipe(NodeId size) { return size + 3; }
NodeId GapsOfRecipe(NodeId size) { return size + 4; }

// The size may be bound to an earlier draw.
void ResizeRecipe(const Tree& tree, NodeId id, uint64_t size, Edit& edit) {
  edit.Set(id, size);
  if (size >= tree[id].lo) return;
  if (const NodeId counter = FindCounter(tree, tree.Parent(id), tree[id].value); counter != kNoNode)
    edit.Set(counter, size + tree[counter].value - tree[id].value);
}

std::vector<NodeId> FindLargeSizes(const Tree& tree) {
  std::vector<NodeId> sizes;
  for (NodeId id = 0; id < tree.size(); ++id) {
    if (IsRecipeSize(tree[id]) || (IsSize(tree[id]) && tree[id].value > kMaxSpelledOutElements))
      sizes.push_back(id);
  }
  return sizes;
}

bool TryTinySizes(Gate& gate, std::span<const NodeId> sizes, std::span<const uint64_t> values,
                  uint64_t keys) {
  const Tree& tree = gate.best();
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
      if (gate.Try(edit)) return true;
    }
  }
  return false;
}

// The recipe's gaps, and one more for the elements at [begin, end).
Gaps WidenGaps(const Tree& tree, NodeId size, uint64_t begin, uint64_t end) {
  Gaps gaps;
  for (const NodeId gap : tree.Children(GapsOfRecipe(size)))
    gaps.push_back({tree[gap + 1].value, tree[gap + 2].value});
  const auto starts_earlier = [](const Gap& a, const Gap& b) { return a.start < b.start; };
  std::sort(gaps.begin(), gaps.end(), starts_earlier);
  if (end < tree[size].value) {
    const uint64_t start = IndexAt(gaps, begin);
    gaps.push_back({start, IndexAt(gaps, end - 1) + 1 - start});
    std::sort(gaps.begin(), gaps.end(), starts_earlier);
  }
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

Case WithGaps(const Tree& tree, NodeId list, const Gaps& gaps) {
  std::vector<Node> items;
  for (const auto [start, count] : gaps) {
    Node element = WithValue(ListEnd(), 1);
    element.kind = Kind::kElement;
    element.extent = 2;
    Node number = ListEnd();
    number.kind = Kind::kInteger;
    number.hi = UINT64_MAX;
    items.insert(items.end(), {element, WithValue(number, start), WithValue(number, count)});
  }
  Case result(tree.view());
  const auto growth = static_cast<uint32_t>(items.size()) - (tree[list].extent - 1);
  for (NodeId id = list; id != kNoNode; id = tree.Parent(id)) result.nodes[id].extent += growth;
  const auto first = result.nodes.begin() + list + 1;
  result.nodes.insert(result.nodes.erase(first, first + tree[list].extent - 1), items.begin(),
                      items.end());
  return result;
}

// Later draws that range over the positions go on pointing at the same elements.
bool TryDropping(Gate& gate, NodeId size_id, uint64_t begin, uint64_t end) {
  const Gaps gaps = WidenGaps(gate.best(), size_id, begin, end);
  if (gaps.size() > kMaxGaps) return false;
  const Tree tree(WithGaps(gate.best(), GapsOfRecipe(size_id), gaps));
  const uint64_t size = tree[size_id].value;
  Edit edit(tree);
  ResizeRecipe(tree, size_id, size - (end - begin), edit);
  const Edit unshifted = edit;  // A draw may have such a range by chance.
  for (NodeId id = tree.After(tree.Parent(size_id)); id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (node.kind != Kind::kInteger || node.hi - node.lo + 1 != size || IsRecipeSize(node))
      continue;
    const uint64_t position = node.value - node.lo;
    edit.Set(id, node.value - (std::clamp(position, begin, end) - begin));
  }
  return gate.Try(edit) || gate.Try(unshifted);
}

void NarrowRecipe(Gate& gate, NodeId id) {
  const auto try_dropping = [&](std::pair<uint64_t, uint64_t> eighths) {
    const uint64_t size = gate.best()[id].value;
    return TryDropping(gate, id, size * eighths.first / 8, size * eighths.second / 8);
  };
  while (id < gate.best().size() && IsRecipeSize(gate.best()[id]) &&
         std::any_of(std::begin(kEighthsToDrop), std::end(kEighthsToDrop), try_dropping)) {
  }
}

}  // namespace

// A bug that needs size may need less of it with more extreme values.
void StrengthenRecipes(Gate& gate) {
  const Tree& tree = gate.best();
  ForEachNode(gate, [&](NodeId id) {
    if (!IsRecipeSize(tree[id])) return;
    for (const ValuePattern pattern : kExtremePatterns) {
      Edit edit(tree);
      ResizeRecipe(tree, id, tree[id].value - tree[id].value / 16, edit);
      edit.Set(PatternOfRecipe(id), static_cast<uint64_t>(pattern));
      if (gate.Try(edit.Set(BitsOfRecipe(id), tree[BitsOfRecipe(id)].hi))) return;
    }
  });
}

void TryTinyRecipes(Gate& gate) {
  if (const std::vector<NodeId> sizes = FindLargeSizes(gate.best()); !sizes.empty())
    TryTinySizes(gate, sizes, kTinySizes, kKeysToTry);
}

void ShrinkRecipes(Gate& gate) {
  const Tree& tree = gate.best();
  const std::vector<NodeId> sizes = FindLargeSizes(tree);
  // From the last, since queries must be a list before they can follow what they point at.
  for (auto id = sizes.rbegin(); id != sizes.rend(); ++id) {
    if (*id >= tree.size() || !IsRecipeSize(tree[*id])) continue;
    if (!TryTinySizes(gate, {&*id, 1}, kTinySizesForOne, 1)) NarrowRecipe(gate, *id);
  }
}

}  // namespace confute::internal

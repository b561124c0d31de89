// Passes that replace a span with something simpler.

#include <algorithm>
#include <map>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/choice/size.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxAlternativesToTry = 32;
constexpr uint64_t kMaxSelectorRange = 8;
constexpr size_t kMaxDeepDonors = 16;
constexpr size_t kLongList = 4;
// Twins are identical spans. Only about one of this many of their nodes leads to an attempt.
constexpr size_t kTwinPlacesPerMiss = 8;

bool IsSimplest(const Tree& tree, NodeId begin, NodeId end) {
  return std::all_of(&tree[begin], &tree[begin] + (end - begin), [](const Node& node) {
    return !node.IsValue() || (node.kind != Kind::kString && RankOf(node) == Rank());
  });
}

void SimplifyElements(ShrinkState& state, NodeId list) {
  const Tree& tree = state.best();
  std::vector<NodeId> elements = tree.Children(list);
  if (elements.size() < kLongList) return;
  const auto size = [&] { return elements.size(); };
  SweepChunks(state, size, [&](size_t begin, size_t end) {
    if (end - begin < kLongList ||
        IsSimplest(tree, elements[begin], tree.After(elements[end - 1]))) {
      return false;
    }
    Edit edit(tree);
    for (size_t i = begin; i < end; ++i) {
      for (const NodeId child : tree.Children(elements[i])) edit.Refill(child, Fill::kSimplest);
    }
    if (state.Try(edit)) elements = tree.Children(list);
    return true;
  });
}

// Descendants that could take a span's place: the outermost first, then a few of the deeper ones.
std::vector<NodeId> FindDonors(const Tree& tree, NodeId span) {
  std::vector<NodeId> outer;
  std::vector<NodeId> inner;
  if (tree[span].tag.type == 0) return outer;
  // A wrapper with a single child is the same value as that child.
  NodeId core = span;
  while (tree[core].kind == Kind::kGroup && tree[core].extent > 0 &&
         tree.After(core + 1) == tree.After(core) && SameType(tree[core], tree[core + 1])) {
    ++core;
  }
  for (NodeId id = core + 1; id < tree.After(span); ++id) {
    const bool wraps_same_value = tree.After(id) == tree.After(tree.Parent(id)) &&
                                  tree.Parent(id) + 1 == id && SameType(tree[id], tree[id - 1]);
    if (wraps_same_value || !SameType(tree[id], tree[span])) continue;
    (outer.empty() || !tree.Contains(outer.back(), id) ? outer : inner).push_back(id);
  }
  // Try the middle first, so that a long chain shrinks in logarithmically many steps.
  if (inner.size() > kMaxDeepDonors) {
    outer.insert(outer.begin(), inner[inner.size() / 2]);
    inner.resize(kMaxDeepDonors);
  }
  outer.insert(outer.end(), inner.begin(), inner.end());
  return outer;
}

// The draws that depend on a selector: an alternative's children, or a plain integer's later
// siblings.
NodeId EndOfDependents(const Tree& tree, NodeId id) {
  return tree.After(tree[id].kind == Kind::kAlternative ? id : tree.Parent(id));
}

bool TryAlternative(ShrinkState& state, NodeId id, uint64_t value) {
  const Tree& tree = state.best();
  Edit simplest(tree);
  for (NodeId next = id + 1; next < EndOfDependents(tree, id); next = tree.After(next)) {
    simplest.Refill(next, Fill::kSimplest);
  }
  return state.Try(Edit(tree).Set(id, value)) || state.Try(simplest.Set(id, value));
}

// Groups of identical spans that do not overlap, largest first.
std::vector<std::vector<NodeId>> FindTwins(const Tree& tree) {
  std::map<std::pair<uint32_t, uint32_t>, std::vector<NodeId>> by_shape;
  for (NodeId id = 0; id < tree.size(); ++id) {
    if (tree[id].extent == 0 || tree[id].kind == Kind::kElement) continue;
    by_shape[{tree[id].extent, tree[id].tag.type}].push_back(id);
  }
  std::vector<std::vector<NodeId>> groups;
  for (const auto& [shape, spans] : by_shape) {
    std::map<uint64_t, std::vector<NodeId>> by_content;
    if (spans.size() < 2) continue;
    for (const NodeId id : spans) by_content[Hash(tree.view(), id)].push_back(id);
    for (auto& [hash, twins] : by_content) {
      if (twins.size() > 1) groups.push_back(std::move(twins));
    }
  }
  std::reverse(groups.begin(), groups.end());
  return groups;
}

// Tries the same edit at the same place in every twin.
bool ShrinkTwinsAt(ShrinkState& state, const std::vector<NodeId>& twins, NodeId offset) {
  const Tree& tree = state.best();
  const NodeId model = twins.front() + offset;
  const auto try_all = [&](auto apply) {
    Edit edit(tree);
    for (const NodeId twin : twins) apply(edit, twin + offset);
    return state.Try(edit);
  };
  if (tree[model].kind == Kind::kElement)
    return try_all([](Edit& edit, NodeId id) { edit.Erase(id); });
  if (!tree[model].IsSpan() || Length(Subtree(tree.view(), model)) == 0) return false;
  if (!IsSimplest(tree, model, tree.After(model)) &&
      try_all([](Edit& edit, NodeId id) { edit.Refill(id, Fill::kSimplest); })) {
    return true;
  }
  return absl::c_any_of(FindDonors(tree, model), [&](NodeId donor) {
    return try_all([&](Edit& edit, NodeId id) { edit.Replace(id, id + (donor - model)); });
  });
}

}  // namespace

void SimplifySpans(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const Node& node = tree[id];
    if (node.kind == Kind::kList) return SimplifyElements(state, id);
    if (IsDrawnValue(node) && !IsSimplest(tree, id, tree.After(id)))
      state.Try(Edit(tree).Refill(id, Fill::kSimplest));
  });
}

// Replaces a span by a descendant of its own type.
void HoistSubtrees(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const auto try_donor = [&](NodeId donor) { return state.Try(Edit(tree).Replace(id, donor)); };
    while (id < tree.size() && absl::c_any_of(FindDonors(tree, id), try_donor)) {
    }
  });
}

// Tries later alternatives too, since they may be shorter. A small integer at the start of a group
// counts as an alternative, since a hand-written generator may switch on it.
void ChangeAlternatives(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const Node node = tree[id];
    const bool is_selector = node.kind == Kind::kInteger && node.hi - node.lo < kMaxSelectorRange &&
                             IsOfKind(tree, id - 1, Kind::kGroup) && tree.Parent(id) == id - 1;
    if (node.kind != Kind::kAlternative && !is_selector) return;
    const bool may_shorten = EndOfDependents(tree, id) > id + 1 &&
                             (node.kind == Kind::kAlternative || state.screens_candidates());
    const uint64_t count = may_shorten ? node.hi - node.lo + 1 : IntegerRank(node);
    for (uint64_t rank = 0; rank < std::min(count, kMaxAlternativesToTry); ++rank) {
      const uint64_t value = IntegerOfRank(node, rank).value_or(node.value);
      if (value != node.value && TryAlternative(state, id, value)) return;
    }
  });
}

// Shrinks identical spans together, for failures that need them to stay equal.
void ShrinkTwins(ShrinkState& state) {
  size_t places_left = 0;
  const auto shrink_any = [&](const std::vector<NodeId>& twins) {
    for (NodeId offset = 0; offset <= state.best()[twins.front()].extent; ++offset) {
      if (state.IsOutOfTime() || places_left == 0) return false;
      --places_left;
      if (ShrinkTwinsAt(state, twins, offset)) return true;
    }
    return false;
  };
  do {
    places_left = kTwinPlacesPerMiss * MaxMissesInARow(state.best());
  } while (absl::c_any_of(FindTwins(state.best()), shrink_any));
}

}  // namespace confute::internal

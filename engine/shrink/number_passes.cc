// Passes that lower numbers: alone, or together with others that they must stay in step with.

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/choice/integers.h"
#include "engine/choice/size.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxPartners = 2;
constexpr NodeId kMaxPartnerDistance = 512;

bool IsNumber(const Node& node) { return node.IsWhole() || node.kind == Kind::kFloat; }
bool CanLower(const Node& node) { return IsNumber(node) && RankOf(node) != Rank(); }
// An integer that can be added to: neither a character nor a flag.
bool IsAmount(const Node& node) {
  return node.kind == Kind::kInteger && !node.Has(kCharacters) && node.hi - node.lo > 1;
}

// Edits a copy of the tree, because a gain may move the later nodes of the best case.
bool LowerTogether(ShrinkState& state, const std::vector<NodeId>& ids) {
  const Tree base = state.best();
  return LowerNumber(base[ids.front()], [&](uint64_t value) {
    Edit edit(base);
    for (const NodeId id : ids) edit.Set(id, value);
    return state.Try(edit);
  });
}

// How far `node` can move in the direction in which `source` lies from its origin.
uint64_t RoomFor(const Node& node, const Node& source) {
  return IsNegative(source) ? node.value - node.lo : node.hi - node.value;
}

// Moves `node` in that direction, or in the opposite one.
uint64_t MoveOutward(const Node& node, const Node& source, uint64_t amount) {
  return IsNegative(source) ? node.value - amount : node.value + amount;
}
uint64_t MoveInward(const Node& node, const Node& source, uint64_t amount) {
  return MoveOutward(node, source, 0 - amount);
}

// Wraps a sum as an integer type of the node's width would.
uint64_t Wrap(const Node& node, uint64_t value) {
  return node.Has(kSigned) ? SignExtend(value, node.width) : Truncate(value, node.width);
}

// For each integer, calls `attempt(id, partner)` with the next few that suit it, until one gains.
void ForEachPair(ShrinkState& state, bool (*suits)(const Node& node, const Node& partner),
                 absl::FunctionRef<bool(NodeId, NodeId)> attempt) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    if (!IsAmount(tree[id]) || Magnitude(tree[id]) == 0) return;
    const NodeId end = std::min(tree.size(), id + kMaxPartnerDistance);
    size_t partners = 0;
    for (NodeId other = id + 1; other < end; ++other) {
      if (!IsAmount(tree[other]) || !suits(tree[id], tree[other])) continue;
      if (attempt(id, other) || ++partners == kMaxPartners) return;
    }
  });
}

}  // namespace

// Often only the pattern of equal and unequal values matters, so give the distinct values of each
// kind the lowest ranks, in order of appearance.
void RenumberValues(ShrinkState& state) {
  const Tree& tree = state.best();
  std::map<std::tuple<uint32_t, uint64_t, uint64_t>, std::map<uint64_t, uint64_t>> ranks_by_domain;
  Edit edit(tree);
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (!IsAmount(node)) continue;
    auto& ranks = ranks_by_domain[{node.tag.type, node.lo, node.hi}];
    const uint64_t rank = ranks.try_emplace(node.value, ranks.size()).first->second;
    edit.Set(id, IntegerOfRank(node, rank).value_or(node.value));
  }
  state.Try(edit);
}

void LowerEqualNumbers(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const Node node = tree[id];
    if (!CanLower(node)) return;
    std::vector<NodeId> equals;
    for (NodeId other = 0; other < tree.size(); ++other) {
      if (tree[other].kind != node.kind || tree[other].value != node.value) continue;
      if (other < id) return;
      equals.push_back(other);
    }
    if (equals.size() < 2 || LowerTogether(state, equals)) return;
    // Some may be equal only by chance, so try again with those that have the same bounds.
    std::erase_if(equals, [&](NodeId other) { return !SameDomain(tree[other], node); });
    if (equals.size() > 1) LowerTogether(state, equals);
  });
}

void LowerNumbers(ShrinkState& state) {
  ForEachNode(state, [&](NodeId id) {
    if (CanLower(state.best()[id])) LowerTogether(state, {id});
  });
}

// Lowers two numbers by the same amount, which keeps their difference.
void LowerPairs(ShrinkState& state) {
  const auto suits = [](const Node& node, const Node& other) {
    return node.value != other.value && Magnitude(other) > 0 &&
           IsNegative(node) == IsNegative(other);
  };
  ForEachPair(state, suits, [&](NodeId id, NodeId partner) {
    const Tree base = state.best();  // NOLINT(performance-unnecessary-copy-initialization)
    const Node& node = base[id];
    const uint64_t most = std::min(Magnitude(node), Magnitude(base[partner]));
    const auto lower_by = [&](uint64_t amount) {
      return state.Try(Edit(base)
                           .Set(id, MoveInward(node, node, amount))
                           .Set(partner, MoveInward(base[partner], node, amount)));
    };
    if (!lower_by(1)) return false;
    FindSmallest(most - 1, [&](uint64_t rest) { return lower_by(most - rest); });
    return true;
  });
}

// Deletes a list's element and adds its number to a later one, which keeps even a sum that wraps.
void MergeNumbers(ShrinkState& state) {
  const Tree& tree = state.best();
  const auto suits = [](const Node& node, const Node& other) {
    return SameType(node, other) && InRange(other, Wrap(other, other.value + node.value));
  };
  for (uint64_t gains = UINT64_MAX; std::exchange(gains, state.gains()) != state.gains();) {
    ForEachPair(state, suits, [&](NodeId id, NodeId partner) {
      const uint64_t sum = Wrap(tree[partner], tree[partner].value + tree[id].value);
      return IsOfKind(tree, tree.Parent(id), Kind::kElement) &&
             state.Try(Edit(tree).Erase(tree.Parent(id)).Set(partner, sum));
    });
  }
}

// Moves as much as it can from a number to a later one, which keeps their sum.
void MoveAmounts(ShrinkState& state) {
  const auto suits = [](const Node& node, const Node& other) {
    return SameType(node, other) && RoomFor(other, node) > 0;
  };
  ForEachPair(state, suits, [&](NodeId id, NodeId partner) {
    const Tree base = state.best();  // NOLINT(performance-unnecessary-copy-initialization)
    const Node& node = base[id];
    const Node& other = base[partner];
    const auto move = [&](uint64_t amount) {
      const uint64_t given = Wrap(other, MoveOutward(other, node, amount));
      return InRange(other, given) &&
             state.Try(Edit(base).Set(id, MoveInward(node, node, amount)).Set(partner, given));
    };
    const uint64_t most = std::min(Magnitude(node), RoomFor(other, node));
    return move(Magnitude(node)) || FindLargest(most, move) > 0;
  });
}

}  // namespace confute::internal

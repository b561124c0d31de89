// Passes that lower numbers, alone or in the combinations that keep a failure alive.

#include <algorithm>
#include <map>
#include <tuple>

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
bool IsAmount(const Node& node) {
  return node.kind == Kind::kInteger && !node.Has(kCharacters) && node.hi - node.lo > 1;
}

// Edits a copy of the tree, because a gain may move the later nodes of the gate's.
void LowerTogether(ShrinkState& state, const std::vector<NodeId>& ids) {
  const Tree base = state.best();
  LowerNumber(base[ids.front()], [&](uint64_t value) {
    Edit edit(base);
    for (const NodeId id : ids) edit.Set(id, value);
    return state.Try(edit);
  });
}

// The next few integers after `id` that `suits` accepts.
template <class Predicate>
std::vector<NodeId> FindLaterAmounts(const Tree& tree, NodeId id, Predicate suits) {
  std::vector<NodeId> partners;
  const NodeId end = std::min(tree.size(), id + kMaxPartnerDistance);
  for (NodeId other = id + 1; other < end && partners.size() < kMaxPartners; ++other) {
    if (IsAmount(tree[other]) && suits(tree[other])) partners.push_back(other);
  }
  return partners;
}

// How far `node` can move in the direction in which `giver` lies from its origin.
uint64_t RoomFor(const Node& node, const Node& giver) {
  return IsNegative(giver) ? node.value - node.lo : node.hi - node.value;
}

// Moves `node` in that direction, or in the opposite one.
uint64_t MoveOutward(const Node& node, const Node& giver, uint64_t amount) {
  return IsNegative(giver) ? node.value - amount : node.value + amount;
}
uint64_t MoveInward(const Node& node, const Node& giver, uint64_t amount) {
  return MoveOutward(node, giver, 0 - amount);
}

// As the node's own type would overflow, if its range is that whole type.
uint64_t Wrap(const Node& node, uint64_t value) {
  return node.Has(kSigned) ? SignExtend(value, node.width) : Truncate(value, node.width);
}

// Calls `attempt(base, id, partner)` until it gains, for each integer and its partners.
template <class Suits, class Attempt>
void ForEachPair(ShrinkState& state, Suits suits, Attempt attempt) {
  ForEachNode(state, [&](NodeId id) {
    const Node node = state.best()[id];
    if (!IsAmount(node) || Magnitude(node) == 0) return;
    const std::vector<NodeId> partners =
        FindLaterAmounts(state.best(), id, [&](const Node& other) { return suits(node, other); });
    if (partners.empty()) return;
    const Tree base = state.best();  // NOLINT(performance-unnecessary-copy-initialization)
    for (const NodeId partner : partners) {
      if (attempt(base, id, partner)) return;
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
    if (equals.size() < 2) return;
    // Some may be equal by chance, so try those that were drawn alike too.
    const uint64_t gains = state.gains();
    LowerTogether(state, equals);
    if (state.gains() != gains) return;
    std::erase_if(equals, [&](NodeId other) { return !SameDomain(tree[other], node); });
    if (equals.size() > 1) LowerTogether(state, equals);
  });
}

void LowerNumbers(ShrinkState& state) {
  ForEachNode(state, [&](NodeId id) {
    if (CanLower(state.best()[id])) LowerTogether(state, {id});
  });
}

// Keeps the difference of two numbers.
void LowerPairs(ShrinkState& state) {
  const auto suits = [](const Node& node, const Node& other) {
    return node.value != other.value && Magnitude(other) > 0 &&
           IsNegative(node) == IsNegative(other);
  };
  ForEachPair(state, suits, [&](const Tree& base, NodeId id, NodeId partner) {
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

// Keeps the sum of two numbers, even one that overflows, and drops the first.
void MergeNumbers(ShrinkState& state) {
  const auto suits = [](const Node& node, const Node& other) {
    return SameType(node, other) && InRange(other, Wrap(other, other.value + node.value));
  };
  for (uint64_t gains = UINT64_MAX; std::exchange(gains, state.gains()) != state.gains();) {
    ForEachPair(state, suits, [&](const Tree& base, NodeId id, NodeId partner) {
      const NodeId holder = base.Parent(id);
      if (holder == kNoNode || base[holder].kind != Kind::kElement) return false;
      const uint64_t sum = Wrap(base[partner], base[partner].value + base[id].value);
      return state.Try(Edit(base).Erase(holder).Set(partner, sum));
    });
  }
}

// Keeps the sum of two numbers, and makes the first as small as it can be.
void MoveAmounts(ShrinkState& state) {
  const auto suits = [](const Node& node, const Node& other) {
    return SameType(node, other) && RoomFor(other, node) > 0;
  };
  ForEachPair(state, suits, [&](const Tree& base, NodeId id, NodeId partner) {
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

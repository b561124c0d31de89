// The candidates of the random search. Each redraws a little of the best case and keeps the rest,
// so that the magic values which a fuzzer found survive.

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "engine/choice/edit.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"
#include "engine/choice/size.h"
#include "engine/choice/strings.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr uint64_t kLeastRankToScan = 16;

// Cases of equal length are compared from the left, so most redraws make their first change a
// simplification. Later values may then change freely, and half of the time some do.
class Redraw {
 public:
  Redraw(const Tree& best, uint64_t round, Random& random)
      : best_(best), round_(round), random_(random), edit_(best) {}

  void LowerOneValue() {
    const NodeId id =
        Pick(0, [](const Node& node) { return node.IsValue() && RankOf(node) != Rank(); });
    if (id == kNoNode) return RefillSpans();
    if (best_[id].kind == Kind::kString) {
      LowerText(id);
    } else {
      edit_.Set(id, LowerValue(best_[id]));
    }
    ChangeSomeValues(id + 1);
  }

  // A condition on a hash has no pattern to follow, so try each value from the simplest up.
  void ScanRanks() {
    const std::vector<NodeId> numbers = FindNodes(best_, [](const Node& node) {
      return node.kind == Kind::kInteger && IntegerRank(node) > kLeastRankToScan;
    });
    if (numbers.empty()) return LowerOneValue();
    const NodeId id = numbers[round_ % numbers.size()];
    const uint64_t rank = round_ / numbers.size();
    if (rank >= IntegerRank(best_[id])) return LowerOneValue();
    edit_.Set(id, IntegerOfRank(best_[id], rank).value_or(best_[id].value));
  }

  // Lowering a count by one may need several items to go, such as one cell from each row.
  void LowerCountAndDropItems() {
    const NodeId count = Pick(0, [](const Node& node) {
      return node.kind == Kind::kInteger && !IsNegative(node) && Magnitude(node) > 0;
    });
    if (count == kNoNode) return RefillSpans();
    edit_.Set(count, best_[count].value - 1);
    const auto is_item = [&](NodeId id) {
      const NodeId next = best_.After(id);
      return best_[id].kind == Kind::kElement ||
             (next < best_.After(best_.Parent(id)) && LooksRepeated(best_[id], best_[next]));
    };
    const uint64_t odds = 2 + random_.Below(3);
    for (NodeId id = count + 1; id < best_.size();) {
      const bool is_dropped = is_item(id) && random_.OneIn(odds);
      if (is_dropped) edit_.Erase(id);
      id = is_dropped ? best_.After(id) : id + 1;
    }
  }

  void DropOneElement() {
    const NodeId id = Pick(0, [](const Node& node) { return node.kind == Kind::kElement; });
    if (id == kNoNode) return LowerOneValue();
    edit_.Erase(id);
    ChangeValue(0);
    ChangeSomeValues(0);
  }

  void RefillSpans() {
    NodeId from = 0;
    do {
      const NodeId id = Pick(from, IsDrawnValue);
      if (id == kNoNode) return;
      edit_.Refill(id, Fill::kRandom);
      from = best_.After(id);
    } while (random_.OneIn(2));
  }

  void MoveSubtree() {
    const NodeId first =
        Pick(0, [](const Node& node) { return IsDrawnValue(node) && node.IsSpan(); });
    if (first == kNoNode) return LowerOneValue();
    const NodeId second =
        Pick(first + 1, [&](const Node& node) { return SameType(node, best_[first]); });
    if (second == kNoNode) return RefillSpans();
    if (best_.Contains(first, second) || random_.OneIn(4)) {
      edit_.Replace(first, second);
    } else if (random_.OneIn(4)) {
      edit_.Replace(second, first);
    } else {
      edit_.Replace(first, second).Replace(second, first);
    }
    ChangeSomeValues(0);
  }

  void RefillAll() {
    for (const NodeId id : best_.Children(kNoNode)) edit_.Refill(id, Fill::kRandom);
  }

  Proposal Finish() {
    // Other values mostly need another schedule.
    if (!best_.view().schedule.empty() && random_.OneIn(2))
      edit_.SetSchedule(SampleSchedule(random_));
    const auto scale =
        static_cast<uint32_t>(1 + random_.SmallUpTo(std::min<NodeId>(best_.size(), 32)));
    return {edit_.Build(),
            {.missing = random_.OneIn(2) ? Fill::kRandom : Fill::kSimplest,
             .seed = random_.Next(),
             .style = {.scale = scale, .favour_simple = true}}};
  }

 private:
  // A uniformly random node from `from` on that `suits` accepts, or kNoNode.
  template <class Predicate>
  NodeId Pick(NodeId from, Predicate suits) {
    const std::vector<NodeId> nodes = FindNodes(best_, suits, from);
    return nodes.empty() ? kNoNode : random_.Pick(nodes);
  }

  uint64_t LowerValue(const Node& node) {
    if (node.kind == Kind::kFloat) return SampleSimpleNumber(node, random_);
    const uint64_t magnitude = Magnitude(node);
    if (magnitude > 2 && !node.Has(kCharacters) && random_.OneIn(3)) {
      // Subtracting a multiple of a stride keeps the remainder, or the low bits.
      const uint64_t stride = random_.OneIn(2)
                                  ? uint64_t{1} << random_.Below(std::bit_width(magnitude))
                                  : 1 + random_.Below(std::min<uint64_t>(magnitude, 128));
      const uint64_t most = magnitude / stride;
      const uint64_t few = random_.SmallUpTo(most - 1);
      return WithMagnitude(node, magnitude - stride * (random_.OneIn(2) ? few + 1 : most - few));
    }
    const uint64_t below = IntegerRank(node) - 1;
    const uint64_t rank = random_.OneIn(3) ? random_.UpTo(below) : random_.SmallUpTo(below);
    return IntegerOfRank(node, rank).value_or(node.value);
  }

  char AnyByte(const Node& node) {
    char byte = 0;
    random_.OneIn(2) ? SampleBytes(node, {&byte, 1}, random_)
                     : SampleSimpleBytes(node, {&byte, 1}, random_);
    return byte;
  }

  void LowerText(NodeId id) {
    const Node& node = best_[id];
    std::string text(best_.TextOf(id));
    const size_t at = random_.Below(text.size());
    const uint8_t rank = ByteRank(node, static_cast<uint8_t>(text[at]));
    const bool shortens = rank == 0 || random_.OneIn(4);
    if (shortens) {
      text.erase(at, 1 + random_.SmallUpTo(3));
    } else {
      text[at] = static_cast<char>(ByteOfRank(node, static_cast<uint8_t>(random_.Below(rank))));
    }
    const size_t first_free = shortens ? 0 : at + 1;
    while (first_free < text.size() && random_.OneIn(2)) {
      text[first_free + random_.Below(text.size() - first_free)] = AnyByte(node);
    }
    edit_.SetText(id, text);
  }

  void ChangeValue(NodeId from) {
    const NodeId id = Pick(from, [](const Node& node) { return node.IsValue(); });
    if (id == kNoNode) return;
    const Node& node = best_[id];
    if (node.kind != Kind::kString) {
      edit_.Set(
          id, random_.OneIn(2) ? SampleSimpleNumber(node, random_) : SampleUniform(node, random_));
    } else if (std::string text(best_.TextOf(id)); !text.empty()) {
      random_.Pick(text) = AnyByte(node);
      edit_.SetText(id, text);
    }
  }

  void ChangeSomeValues(NodeId from) {
    while (random_.OneIn(2)) ChangeValue(from);
  }

  const Tree& best_;
  uint64_t round_;
  Random& random_;
  Edit edit_;
};

// They are used in rotation, so one that is listed twice is tried twice as often.
constexpr void (Redraw::*kRedraws[])() = {
    &Redraw::LowerOneValue, &Redraw::RefillSpans,
    &Redraw::LowerOneValue, &Redraw::MoveSubtree,
    &Redraw::LowerOneValue, &Redraw::DropOneElement,
    &Redraw::RefillSpans,   &Redraw::RefillAll,
    &Redraw::ScanRanks,     &Redraw::LowerCountAndDropItems,
};

}  // namespace

Proposal ProposeRedraw(const Tree& best, uint64_t index, Random& random) {
  Redraw redraw(best, index / std::size(kRedraws), random);
  (redraw.*kRedraws[index % std::size(kRedraws)])();
  return redraw.Finish();
}

}  // namespace confute::internal

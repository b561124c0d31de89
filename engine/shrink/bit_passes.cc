// The pass for failures that depend on single bits. Lowering a number by its value gets stuck on
// these, as it does on a wide integer that is drawn as several words, or "limbs".

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "engine/choice/integers.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxNumberBits = 4096;
// The other passes and the random search cover numbers with fewer bits than this.
constexpr size_t kWideBits = 17;
constexpr size_t kFewBits = 6;
constexpr size_t kPatienceForBits = 8;
constexpr size_t kMaxBitMisses = 1024;

// Whether its range is [0, 2^n - 1] for some n.
bool IsLimb(const Node& node) {
  return node.kind == Kind::kInteger && node.lo == 0 && node.hi > 0 &&
         (node.hi & (node.hi + 1)) == 0 && !node.Has(kCharacters);
}

// Binary strings of a fixed size or with zero bytes may well be numbers or masks.
bool HoldsBits(const Tree& tree, NodeId id) {
  const Node& node = tree[id];
  if (node.Has(kCharacters)) return false;
  if (node.kind != Kind::kString) return node.kind == Kind::kInteger;
  return node.text_size() <= kMaxNumberBits / 8 &&
         (node.lo == node.hi || tree.TextOf(id).find('\0') != std::string_view::npos);
}

// A negative number is complemented, so that clearing a bit always brings it nearer to zero.
uint64_t PatternOf(const Node& node) { return IsNegative(node) ? ~node.value : node.value; }

size_t CountBits(const Node& node) {
  if (node.kind == Kind::kString) return size_t{8} * node.text_size();
  return static_cast<size_t>(std::bit_width(IsLimb(node) ? node.hi : PatternOf(node)));
}

// The choice `first`, and the limbs that follow it in the same span or list.
std::vector<NodeId> FindLimbs(const Tree& tree, NodeId first) {
  const auto holder = [&](NodeId id) {
    const NodeId parent = tree.Parent(id);
    return IsOfKind(tree, parent, Kind::kElement) ? tree.Parent(parent) : parent;
  };
  std::vector<NodeId> limbs = {first};
  if (!IsLimb(tree[first]) || holder(first) == kNoNode) return limbs;
  size_t bits = CountBits(tree[first]);
  for (NodeId id = first + 1; id < tree.After(holder(first)); ++id) {
    if (tree[id].kind == Kind::kElement) continue;
    if (!IsLimb(tree[id]) || holder(id) != holder(first)) break;
    bits += CountBits(tree[id]);
    if (bits > kMaxNumberBits) break;
    limbs.push_back(id);
  }
  return limbs;
}

// Shrinks the bits of some limbs, held as a text of '0' and '1'. The first limb's top bit comes
// first, so a text that compares lower is a simpler case.
class BitShrinker {
 public:
  // `misses` counts the misses of the whole pass since its last gain.
  BitShrinker(ShrinkState& state, std::vector<NodeId> limbs, size_t& misses)
      : state_(state), base_(state.best()), limbs_(std::move(limbs)), misses_(misses) {
    for (const NodeId id : limbs_) {
      const Node& node = base_[id];
      if (node.kind != Kind::kString) {
        Append(PatternOf(node), CountBits(node));
        continue;
      }
      for (const char byte : base_.TextOf(id)) Append(static_cast<uint8_t>(byte), 8);
    }
  }

  void Shrink() {
    const bool is_wide = bits_.size() - std::min(bits_.find('1'), bits_.size()) >= kWideBits;
    const Node& first = base_[limbs_.front()];
    if (!is_wide && !IsLimb(first) && first.hi - first.lo < UINT32_MAX) return;
    if (TryClearingChunks() || !is_wide || TryOtherSign() || TryPacking()) return;
    if (Ones().size() > kFewBits) return;
    if (!TryClearingPairs() && !TryShifts()) MoveOnes();
  }

 private:
  void Append(uint64_t pattern, size_t count) {
    while (count-- > 0) bits_ += (pattern >> count & 1) != 0 ? '1' : '0';
  }

  std::vector<size_t> Ones() const {
    std::vector<size_t> ones;
    for (size_t at = 0; at < bits_.size(); ++at) {
      if (bits_[at] == '1') ones.push_back(at);
    }
    return ones;
  }

  Edit EditFor(std::string_view bits) const {
    const auto take = [&](size_t count) {
      uint64_t pattern = 0;
      for (const char bit : bits.substr(0, count)) pattern = pattern << 1 | (bit == '1' ? 1 : 0);
      bits.remove_prefix(count);
      return pattern;
    };
    Edit edit(base_);
    for (const NodeId id : limbs_) {
      const Node& node = base_[id];
      if (node.kind == Kind::kString) {
        std::string text(node.text_size(), '\0');
        for (char& byte : text) byte = static_cast<char>(take(8));
        edit.SetText(id, text);
      } else {
        const uint64_t pattern = take(CountBits(node));
        edit.Set(id, IsNegative(node) ? ~pattern : pattern);
      }
    }
    return edit;
  }

  bool Try(const Edit& edit) {
    if (misses_ >= kPatienceForBits * MaxMissesInARow(base_) || own_misses_ >= kMaxBitMisses)
      return false;
    ++misses_;
    ++own_misses_;
    if (!state_.Try(edit)) return false;
    misses_ = own_misses_ = 0;
    return true;
  }

  bool Try(std::string bits) {
    if (bits >= bits_ || !Try(EditFor(bits))) return false;
    bits_ = std::move(bits);
    return true;
  }

  bool TryClearingChunks() {
    const std::vector<size_t> ones = Ones();
    return SweepChunks(
        state_, [&] { return ones.size(); },
        [&](size_t begin, size_t end) {
          std::string bits = bits_;
          for (size_t i = begin; i < end; ++i) bits[ones[i]] = '0';
          if (bits == bits_) return false;
          Try(std::move(bits));
          return true;
        });
  }

  // Flips the sign and keeps the low bits of the two's complement. A wide integer's sign is its
  // first bit.
  bool TryOtherSign() {
    const size_t top = bits_.find('1');
    if (const Node& node = base_[limbs_.front()]; node.Has(kSigned)) {
      const uint64_t value = node.value ^ (UINT64_MAX << (bits_.size() - 1 - top));
      return Try(Edit(base_).Set(limbs_.front(), value));
    }
    std::string bits = bits_;
    for (size_t at = top; at < bits.size(); ++at) bits[at] = bits[at] == '1' ? '0' : '1';
    return Try(std::move(bits));
  }

  // Moves all ones to the low end, in case only their number matters.
  bool TryPacking() {
    const size_t ones = Ones().size();
    return Try(std::string(bits_.size() - ones, '0') + std::string(ones, '1'));
  }

  bool TryClearingPairs() {
    const std::vector<size_t> ones = Ones();
    for (size_t i = 0; i < ones.size(); ++i) {
      for (size_t j = i + 1; j < ones.size(); ++j) {
        std::string bits = bits_;
        bits[ones[i]] = bits[ones[j]] = '0';
        if (Try(std::move(bits))) return true;
      }
    }
    return false;
  }

  static std::string WithLimbsReversed(const std::string& bits, size_t width) {
    std::string reversed;
    for (size_t end = bits.size(); end > 0; end -= width) reversed.append(bits, end - width, width);
    return reversed;
  }

  // Shifts all ones together, in case only the distances between them matter.
  bool TryShifts() {
    const auto room = [](const std::string& bits) { return bits.size() - 1 - bits.rfind('1'); };
    const auto shifted = [](const std::string& bits, size_t count) {
      return std::string(count, '0') + bits.substr(0, bits.size() - count);
    };
    const std::string start = bits_;
    const auto shift = [&](uint64_t count) { return Try(shifted(start, count)); };
    if (shift(room(start)) || FindLargest(room(start), shift) > 0) return true;

    // The limbs may be little-endian. A shift down can then empty the last ones, so drop those.
    const Node& first = base_[limbs_.front()];
    const size_t width = first.kind == Kind::kString ? 8 : CountBits(first);
    if (start.size() == width || start.size() % width != 0) return false;
    const std::string number = WithLimbsReversed(start, width);
    const std::string lowest = WithLimbsReversed(shifted(number, room(number)), width);
    Edit edit = EditFor(lowest);
    for (size_t i = limbs_.size(); i-- > 1 && lowest.find('1', i * width) == std::string::npos;) {
      const NodeId parent = base_.Parent(limbs_[i]);
      if (base_[parent].kind == Kind::kElement) edit.Erase(parent);
    }
    if (lowest != start && Try(edit)) return true;
    // A shift up is simpler too, once it clears the first limb.
    const size_t headroom = number.find('1');
    for (size_t count = room(number) + headroom; count > room(number); --count) {
      const size_t up = count - room(number);
      if (Try(WithLimbsReversed(number.substr(up) + std::string(up, '0'), width))) return true;
    }
    return false;
  }

  // Replaces each one by all the bits after it, or else by a single later bit.
  void MoveOnes() {
    for (const size_t from : Ones()) {
      const size_t later = bits_.size() - from - 1;
      if (Try(bits_.substr(0, from) + '0' + std::string(later, '1'))) return;
      for (size_t to = bits_.size() - 1; to > from; --to) {
        std::string bits = bits_;
        std::swap(bits[from], bits[to]);
        if (Try(std::move(bits))) break;
      }
    }
  }

  ShrinkState& state_;
  Tree base_;  // A copy, since a gain may move the nodes of the best case.
  std::vector<NodeId> limbs_;
  std::string bits_;
  size_t& misses_;
  size_t own_misses_ = 0;
};

}  // namespace

void ShrinkBits(ShrinkState& state) {
  const Tree& tree = state.best();
  size_t misses = 0;
  NodeId next = 0;
  ForEachNode(state, [&](NodeId id) {
    if (id < next || !HoldsBits(tree, id)) return;
    std::vector<NodeId> limbs = FindLimbs(tree, id);
    next = limbs.back() + 1;
    BitShrinker(state, std::move(limbs), misses).Shrink();
  });
}

}  // namespace confute::internal

#include "engine/choice/case_enumerator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <string>
#include <tuple>
#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/strings.h"
#include "engine/support/limits.h"

namespace confute::internal {
namespace {

// Another element of a list adds a flag, and most likely a value.
constexpr uint32_t kElementGrowth = 2;

// A case of this weight is probably in a loop that the simplest values never end. Its successors
// are then weighed by where they deviate, since any deviation may end the loop.
constexpr uint32_t kEndlessLoopWeight = kMaxRecursion;

constexpr uint32_t kNoDefault = UINT32_MAX;

constexpr auto kComesLater = [](const auto& a, const auto& b) {
  return std::tie(a.weight, a.order) > std::tie(b.weight, b.order);
};

template <class Float>
constexpr auto LeadingFloats() {
  using Limits = std::numeric_limits<Float>;
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
  constexpr Float kSizes[] = {0, 1, 2, 0.5, 3, 4, 1.5, 0.25, 5, 10, 0.75, 100};
  constexpr Float kExtremes[] = {Limits::infinity(),     Limits::quiet_NaN(), Limits::max(),
                                 Limits::min(),          Limits::epsilon(),   Limits::denorm_min(),
                                 Limits::signaling_NaN()};
  std::array<uint64_t, 2 * (std::size(kSizes) + std::size(kExtremes))> all{};
  size_t count = 0;
  const auto add = [&](Float size) {
    all[count++] = std::bit_cast<Bits>(size);
    all[count++] = std::bit_cast<Bits>(size) | uint64_t{1} << (8 * sizeof(Float) - 1);
  };
  for (const Float size : kSizes) add(size);
  for (const Float size : kExtremes) add(size);
  return all;
}

constexpr auto kLeadingSingles = LeadingFloats<float>();
constexpr auto kLeadingDoubles = LeadingFloats<double>();

// A float's values are indexed in this order: the origin, the leading floats above, values spread
// over the range, and NaNs. The order of ranks cannot be used, since it is too sparse to walk.
constexpr uint64_t kFirstSpreadIndex = 1 + kLeadingDoubles.size();

// Numbers a node's floats in order, without forbidden subnormals, which are too many to step over.
class FloatPositions {
 public:
  explicit FloatPositions(const Node& node)
      : node_(node),
        gap_(node.Has(kNoSubnormals) ? (int64_t{1} << (node.width == 4 ? 23 : 52)) - 1 : 0) {}

  uint64_t last_offset() const { return Position(node_.hi) - Position(node_.lo); }

  uint64_t ValueAt(uint64_t offset) const {
    const auto position = static_cast<int64_t>(Position(node_.lo) + offset);
    return FromOrdinal(node_, position + (position > 0 ? gap_ : position < -1 ? -gap_ : 0));
  }

 private:
  uint64_t Position(uint64_t bits) const {
    const int64_t ordinal = ToOrdinal(node_, bits);
    return static_cast<uint64_t>(ordinal >= 0 ? std::max<int64_t>(ordinal - gap_, 0)
                                              : std::min<int64_t>(ordinal + gap_, -1));
  }

  const Node& node_;
  int64_t gap_;
};

// Counting with reversed bits spreads the visited values evenly over a range.
uint64_t ReverseBits(uint64_t index, uint64_t width) {
  uint64_t reversed = 0;
  for (; index != 0; index >>= 1) reversed |= (index & 1) << --width;
  return reversed;
}

// The result is capped for a range that is too wide to count, whose end is never reached anyway.
uint64_t LastSpreadIndex(const Node& node) {
  const uint64_t width = std::bit_width(FloatPositions(node).last_offset());
  return width == 64 ? UINT64_MAX : kFirstSpreadIndex + (uint64_t{1} << width) - 1;
}

// Counts the NaNs of both signs, quiet and signalling.
uint64_t CountNans(const Node& node) { return node.Has(kAllowsNan) ? 4 * QuietBit(node) - 2 : 0; }

uint64_t NanAt(const Node& node, uint64_t index) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return ToBits(node, index % 2 == 0 ? kInfinity : -kInfinity) + 1 + index / 2;
}

std::optional<uint64_t> FloatAtIndex(const Node& node, uint64_t index) {
  if (index == 0) return FloatOrigin(node);
  const auto& leading = node.width == 4 ? kLeadingSingles : kLeadingDoubles;
  uint64_t bits = 0;
  if (index < kFirstSpreadIndex) {
    bits = leading[index - 1];
  } else if (const uint64_t last = LastSpreadIndex(node); index > last) {
    bits = NanAt(node, index - last - 1);
  } else {
    const FloatPositions positions(node);
    const uint64_t offset =
        ReverseBits(index - kFirstSpreadIndex, std::bit_width(positions.last_offset()));
    if (offset > positions.last_offset()) return std::nullopt;
    bits = positions.ValueAt(offset);
  }
  if (index >= kFirstSpreadIndex &&
      std::find(leading.begin(), leading.end(), bits) != leading.end())
    return std::nullopt;
  return bits != FloatOrigin(node) && AllowsFloat(node, bits) ? std::optional(bits) : std::nullopt;
}

uint64_t LastIndex(const Node& node) {
  if (node.kind != Kind::kFloat) return node.Has(kCharacters) ? UINT8_MAX : node.hi - node.lo;
  const uint64_t last = LastSpreadIndex(node);
  return last == UINT64_MAX ? last : last + CountNans(node);
}

// Lists each allowed value of a choice once, simple ones first. Some indices have no value.
std::optional<uint64_t> ValueAtIndex(const Node& node, uint64_t index) {
  if (index > LastIndex(node)) return std::nullopt;
  return node.kind == Kind::kFloat ? FloatAtIndex(node, index) : IntegerOfRank(node, index);
}

std::optional<uint64_t> FirstIndexFrom(const Node& node, uint64_t index) {
  for (const uint64_t last = LastIndex(node); index <= last; ++index) {
    if (ValueAtIndex(node, index)) return index;
  }
  return std::nullopt;
}

uint32_t WeightOfIndex(const Node& node, uint64_t index) {
  const bool is_wide =
      node.kind == Kind::kFloat || (node.kind == Kind::kInteger && node.hi - node.lo > UINT8_MAX);
  return 1 + (is_wide ? static_cast<uint32_t>(std::bit_width(index)) : 0);
}

}  // namespace

bool CaseEnumerator::Advance() {
  if (!std::exchange(has_started_, true)) return true;
  gap_ = gap();
  QueueSuccessors();
  Release(std::exchange(current_.last_deviation, kNoDeviation));
  if (queued_ == 0) return false;
  std::pop_heap(queue_, queue_ + queued_, kComesLater);
  current_ = queue_[--queued_];
  return true;
}

void CaseEnumerator::AddSuccessor(const Deviation& deviation, uint32_t growth) {
  if (free_slot_ == kNoDeviation && slots_used_ == kCapacity) {
    gap_ = Gap::kTooLarge;
    return;
  }
  const uint32_t id = free_slot_ == kNoDeviation
                          ? slots_used_++
                          : std::exchange(free_slot_, deviations_[free_slot_].previous);
  deviations_[id] = deviation;
  deviations_[id].references = 1;
  if (deviation.previous != kNoDeviation) ++deviations_[deviation.previous].references;
  queue_[queued_ + successors_++] = {.order = 0, .weight = growth, .last_deviation = id};
}

// Later choices change first. Successors of the current weight go to the front of the queue and
// heavier ones to the back. That visits the cases of one weight in order of size, and keeps the
// queue short.
void CaseEnumerator::QueueSuccessors() {
  const int64_t before = total_successors_;
  total_successors_ += successors_;
  for (uint32_t i = 0; i < successors_; ++i) {
    QueuedCase& successor = queue_[queued_++];
    successor.weight += drawn_weight_ < kEndlessLoopWeight
                            ? drawn_weight_
                            : deviations_[successor.last_deviation].position;
    successor.order =
        successor.weight <= current_.weight ? -(before + i + 1) : total_successors_ - i;
    std::push_heap(queue_, queue_ + queued_, kComesLater);
  }
  successors_ = 0;
}

void CaseEnumerator::Release(uint32_t deviation) {
  while (deviation != kNoDeviation && --deviations_[deviation].references == 0) {
    deviation =
        std::exchange(deviations_[deviation].previous, std::exchange(free_slot_, deviation));
  }
}

EnumeratingSupplier::EnumeratingSupplier(CaseEnumerator& enumerator)
    : Supplier(/*follows_spans=*/true), enumerator_(enumerator) {
  for (uint32_t deviation = enumerator.current_.last_deviation;
       deviation != CaseEnumerator::kNoDeviation;
       deviation = enumerator.deviations_[deviation].previous) {
    pending_.push_back(deviation);
  }
  enumerator.drawn_weight_ = 0;
  enumerator.unread_deviations_ = static_cast<uint32_t>(pending_.size());
}

const CaseEnumerator::Deviation* EnumeratingSupplier::TakeDeviation() {
  ++position_;
  if (pending_.empty() || enumerator_.deviations_[pending_.back()].position != position_)
    return nullptr;
  const Deviation* deviation = &enumerator_.deviations_[pending_.back()];
  pending_.pop_back();
  --enumerator_.unread_deviations_;
  return deviation;
}

// Adds the successor in which `deviation` has the first valid index from `index` on.
void EnumeratingSupplier::AddSuccessorFrom(const Node& node, Deviation deviation, uint64_t index,
                                           uint32_t growth) {
  // Changes before the last deviation are the successors of another case.
  if (!pending_.empty()) return;
  if (node.kind == Kind::kAlternative && index == deviation.default_index) ++index;
  const std::optional<uint64_t> next = FirstIndexFrom(node, index);
  if (!next) return;
  growth += WeightOfIndex(node, *next) - WeightOfIndex(node, deviation.index);
  deviation.index = *next;
  enumerator_.AddSuccessor(deviation, growth);
}

uint64_t EnumeratingSupplier::Pick(const Node& node, const Deviation* deviation, uint32_t growth) {
  if (deviation != nullptr && !ValueAtIndex(node, deviation->index)) {
    enumerator_.gap_ = CaseEnumerator::Gap::kUnstable;
    return node.lo;
  }
  const Deviation taken = deviation != nullptr
                              ? *deviation
                              : Deviation{FirstIndexFrom(node, 0).value_or(0), position_,
                                          enumerator_.current_.last_deviation, kNoDefault, 0};
  enumerator_.drawn_weight_ += WeightOfIndex(node, taken.index);
  AddSuccessorFrom(node, taken, taken.index + 1, growth);
  return ValueAtIndex(node, taken.index).value_or(node.lo);
}

uint64_t EnumeratingSupplier::PickUpTo(uint64_t last, uint32_t growth) {
  Node node{};
  node.kind = Kind::kAlternative;
  node.hi = last;
  return Pick(node, TakeDeviation(), growth);
}

bool EnumeratingSupplier::Choose(Node& node) {
  const Deviation* deviation = TakeDeviation();
  // The first alternative may recurse without end, so let the chooser pick one that does not.
  awaits_fallback_ = deviation == nullptr && node.kind == Kind::kAlternative && node.site != 0;
  if (awaits_fallback_) return false;
  node.value = Pick(node, deviation, node.kind == Kind::kElement ? kElementGrowth : 0);
  return true;
}

size_t EnumeratingSupplier::ChooseString(const Node& node, const Alphabet& alphabet,
                                         std::span<char> out) {
  const size_t size = node.lo + PickUpTo(out.size() - node.lo, /*growth=*/1);
  if (size == 0) return 0;
  const std::string ranked = RankedAlphabet(node, alphabet);
  for (char& byte : out.first(size)) byte = ranked[PickUpTo(ranked.size() - 1, /*growth=*/0)];
  return size;
}

void EnumeratingSupplier::Enter(const Node& span) {
  if (++depth_ >= kMaxSpanDepth) enumerator_.gap_ = CaseEnumerator::Gap::kTooLarge;
  if (!std::exchange(awaits_fallback_, false)) return;
  ++enumerator_.drawn_weight_;
  const auto taken = static_cast<uint32_t>(span.value);
  AddSuccessorFrom(span, {taken, position_, enumerator_.current_.last_deviation, taken, 0}, 0,
                   /*growth=*/0);
}

}  // namespace confute::internal

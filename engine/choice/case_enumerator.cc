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

// One more element brings its flag, and most likely a value.
constexpr uint32_t kElementGrowth = 2;

// A case this heavy is taken for a loop that simplest values never end, and any turn might.
constexpr uint32_t kRunawayWeight = kMaxRecursion;

constexpr uint32_t kNothingCovered = UINT32_MAX;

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

// The origin has place zero.
constexpr uint64_t kFirstSpreadPlace = 1 + kLeadingDoubles.size();

// Ordinals without the subnormals, where they are not allowed: there are too many to step over.
class FloatLine {
 public:
  explicit FloatLine(const Node& node)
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

// Counting with the bits reversed halves the gaps between visited values again and again.
uint64_t Reversed(uint64_t index, uint64_t width) {
  uint64_t reversed = 0;
  for (; index != 0; index >>= 1) reversed |= (index & 1) << --width;
  return reversed;
}

// The places of a range that is too wide to count are never all reached.
uint64_t LastSpreadPlace(const Node& node) {
  const uint64_t width = std::bit_width(FloatLine(node).last_offset());
  return width == 64 ? UINT64_MAX : kFirstSpreadPlace + (uint64_t{1} << width) - 1;
}

// Those of both signs, quiet and signalling.
uint64_t CountNans(const Node& node) { return node.Has(kAllowsNan) ? 4 * QuietBit(node) - 2 : 0; }

uint64_t NanAt(const Node& node, uint64_t index) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return ToBits(node, index % 2 == 0 ? kInfinity : -kInfinity) + 1 + index / 2;
}

std::optional<uint64_t> FloatAtPlace(const Node& node, uint64_t place) {
  if (place == 0) return FloatOrigin(node);
  const auto& leading = node.width == 4 ? kLeadingSingles : kLeadingDoubles;
  uint64_t bits = 0;
  if (place < kFirstSpreadPlace) {
    bits = leading[place - 1];
  } else if (const uint64_t last = LastSpreadPlace(node); place > last) {
    bits = NanAt(node, place - last - 1);
  } else {
    const FloatLine line(node);
    const uint64_t offset = Reversed(place - kFirstSpreadPlace, std::bit_width(line.last_offset()));
    if (offset > line.last_offset()) return std::nullopt;
    bits = line.ValueAt(offset);
  }
  if (place >= kFirstSpreadPlace &&
      std::find(leading.begin(), leading.end(), bits) != leading.end())
    return std::nullopt;
  return bits != FloatOrigin(node) && AllowsFloat(node, bits) ? std::optional(bits) : std::nullopt;
}

uint64_t LastPlace(const Node& node) {
  if (node.kind != Kind::kFloat) return node.Has(kCharacters) ? UINT8_MAX : node.hi - node.lo;
  const uint64_t last = LastSpreadPlace(node);
  return last == UINT64_MAX ? last : last + CountNans(node);
}

std::optional<uint64_t> ValueAtPlace(const Node& node, uint64_t place) {
  if (place > LastPlace(node)) return std::nullopt;
  return node.kind == Kind::kFloat ? FloatAtPlace(node, place) : IntegerOfRank(node, place);
}

std::optional<uint64_t> FirstPlaceFrom(const Node& node, uint64_t place) {
  for (const uint64_t last = LastPlace(node); place <= last; ++place) {
    if (ValueAtPlace(node, place)) return place;
  }
  return std::nullopt;
}

uint32_t WeightOfPlace(const Node& node, uint64_t place) {
  const bool is_wide =
      node.kind == Kind::kFloat || (node.kind == Kind::kInteger && node.hi - node.lo > UINT8_MAX);
  return 1 + (is_wide ? static_cast<uint32_t>(std::bit_width(place)) : 0);
}

}  // namespace

bool CaseEnumerator::Advance() {
  if (!std::exchange(has_started_, true)) return true;
  gap_ = gap();
  QueueOffers();
  Release(std::exchange(present_.last_turn, kNoTurn));
  if (queued_ == 0) return false;
  std::pop_heap(queue_, queue_ + queued_, kComesLater);
  present_ = queue_[--queued_];
  return true;
}

void CaseEnumerator::Offer(const Deviation& turn, uint32_t growth) {
  if (unused_turn_ == kNoTurn && turns_made_ == kCapacity) {
    gap_ = Gap::kTooLarge;
    return;
  }
  const uint32_t id = unused_turn_ == kNoTurn
                          ? turns_made_++
                          : std::exchange(unused_turn_, turns_[unused_turn_].earlier);
  turns_[id] = turn;
  turns_[id].users = 1;
  if (turn.earlier != kNoTurn) ++turns_[turn.earlier].users;
  queue_[queued_ + offered_++] = {.order = 0, .weight = growth, .last_turn = id};
}

// The rightmost choice moves first. Cases of the present weight go to the front and heavier ones
// to the back, which lists each weight by its ranks from the left, and keeps the queue short.
void CaseEnumerator::QueueOffers() {
  const int64_t before = offers_ever_;
  offers_ever_ += offered_;
  for (uint32_t i = 0; i < offered_; ++i) {
    Waiting& offer = queue_[queued_++];
    offer.weight +=
        drawn_weight_ < kRunawayWeight ? drawn_weight_ : turns_[offer.last_turn].position;
    offer.order = offer.weight <= present_.weight ? -(before + i + 1) : offers_ever_ - i;
    std::push_heap(queue_, queue_ + queued_, kComesLater);
  }
  offered_ = 0;
}

void CaseEnumerator::Release(uint32_t turn) {
  while (turn != kNoTurn && --turns_[turn].users == 0) {
    turn = std::exchange(turns_[turn].earlier, std::exchange(unused_turn_, turn));
  }
}

EnumeratingSupplier::EnumeratingSupplier(CaseEnumerator& enumerator)
    : Supplier(/*follows_spans=*/true), enumerator_(enumerator) {
  for (uint32_t turn = enumerator.present_.last_turn; turn != CaseEnumerator::kNoTurn;
       turn = enumerator.turns_[turn].earlier) {
    turns_.push_back(turn);
  }
  enumerator.drawn_weight_ = 0;
  enumerator.unread_turns_ = static_cast<uint32_t>(turns_.size());
}

const CaseEnumerator::Deviation* EnumeratingSupplier::TakeTurn() {
  ++position_;
  if (turns_.empty() || enumerator_.turns_[turns_.back()].position != position_) return nullptr;
  const CaseEnumerator::Deviation* turn = &enumerator_.turns_[turns_.back()];
  turns_.pop_back();
  --enumerator_.unread_turns_;
  return turn;
}

// Offers the first value from `place` on, in the stead of the one at `turn`.
void EnumeratingSupplier::OfferFrom(const Node& node, CaseEnumerator::Deviation turn,
                                    uint64_t place, uint32_t growth) {
  // Cases that differ before the last turn follow from another.
  if (!turns_.empty()) return;
  if (node.kind == Kind::kAlternative && place == turn.covered) ++place;
  const std::optional<uint64_t> next = FirstPlaceFrom(node, place);
  if (!next) return;
  growth += WeightOfPlace(node, *next) - WeightOfPlace(node, turn.place);
  turn.place = *next;
  enumerator_.Offer(turn, growth);
}

uint64_t EnumeratingSupplier::Pick(const Node& node, const CaseEnumerator::Deviation* turn,
                                   uint32_t growth) {
  if (turn != nullptr && !ValueAtPlace(node, turn->place)) {
    enumerator_.gap_ = CaseEnumerator::Gap::kUnstable;
    return node.lo;
  }
  const CaseEnumerator::Deviation taken =
      turn != nullptr
          ? *turn
          : CaseEnumerator::Deviation{FirstPlaceFrom(node, 0).value_or(0), position_,
                                      enumerator_.present_.last_turn, kNothingCovered, 0};
  enumerator_.drawn_weight_ += WeightOfPlace(node, taken.place);
  OfferFrom(node, taken, taken.place + 1, growth);
  return ValueAtPlace(node, taken.place).value_or(node.lo);
}

uint64_t EnumeratingSupplier::PickUpTo(uint64_t last, uint32_t growth) {
  Node node{};
  node.kind = Kind::kAlternative;
  node.hi = last;
  return Pick(node, TakeTurn(), growth);
}

bool EnumeratingSupplier::Choose(Node& node) {
  const CaseEnumerator::Deviation* turn = TakeTurn();
  // The first alternative may recurse for ever. The chooser knows one that does not.
  awaits_fallback_ = turn == nullptr && node.kind == Kind::kAlternative && node.site != 0;
  if (awaits_fallback_) return false;
  node.value = Pick(node, turn, node.kind == Kind::kElement ? kElementGrowth : 0);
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
  OfferFrom(span, {taken, position_, enumerator_.present_.last_turn, taken, 0}, 0, /*growth=*/0);
}

}  // namespace confute::internal

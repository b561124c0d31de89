#include "engine/choice/case_enumerator.h"

#include <algorithm>
#include <bit>
#include <string>
#include <tuple>
#include <utility>

#include "engine/choice/listing.h"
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

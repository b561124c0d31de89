#include "engine/shrink/searches.h"

#include <bit>
#include <cmath>
#include <limits>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/size.h"

namespace confute::internal {
namespace {

// The simplest characters of the classes that programs commonly tell apart.
constexpr uint8_t kTypicalCharacters[] = {'0', '1', 'a', 'A', ' ', '\0', 0x80};

constexpr double kExactlyCountable = 0x1p56;
constexpr int kFewFractionBits = 10;

// `node_` holds the simplest value that has been accepted so far.
class NumberLowerer {
 public:
  NumberLowerer(const Node& node, absl::FunctionRef<bool(uint64_t)> accept)
      : node_(node), accept_(accept) {}

  uint64_t Lower() {
    if (node_.kind == Kind::kFloat) {
      LowerFloat();
    } else {
      node_.Has(kCharacters) ? LowerCharacter() : LowerInteger();
    }
    return node_.value;
  }

 private:
  void LowerInteger() {
    if (OfferRank(0) || OfferRank(1) || OfferRank(2)) return;
    if (IsNegative(node_)) Offer(0 - node_.value);
    const Node start = node_;
    const uint64_t magnitude = Magnitude(start);
    const auto offer_magnitude = [&](uint64_t lower) { return Offer(WithMagnitude(start, lower)); };
    if (FindSmallest(magnitude, offer_magnitude) == magnitude) {
      // The failure may depend only on the low bits.
      for (const uint64_t mask : {0xFFU, 0xFFFFU, 0xFFFFFFFFU}) {
        if (magnitude > mask && offer_magnitude(magnitude & mask)) return;
      }
    }
    // The next simpler value lies on the other side of zero.
    if (const uint64_t rank = IntegerRank(node_); rank > 0) OfferRank(rank - 1);
  }

  void LowerCharacter() {
    for (const uint8_t typical : kTypicalCharacters) {
      if (Offer(typical)) break;
    }
    FindSmallest(IntegerRank(node_), [&](uint64_t rank) { return OfferRank(rank); });
  }

  void LowerFloat() {
    const double simplest = SimplestBetween(ToDouble(node_, node_.lo), ToDouble(node_, node_.hi));
    if (OfferFloat(simplest) || OfferFloat(1)) return;
    OfferFloat(std::fabs(value()));
    if (std::isnan(value()) && !OfferFloat(std::copysign(INFINITY, value()))) LowerPayload();
    if (!std::isfinite(value())) {
      const double largest =
          node_.width == 4 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
      if (!OfferFloat(std::copysign(largest, value()))) return;
    }
    if (std::fabs(value()) >= kExactlyCountable) LowerLargeFloat();
    if (std::fabs(value()) >= kExactlyCountable) return;
    DropFractionBits();
    LowerNumerator();
  }

  double value() const { return ToDouble(node_); }

  bool Offer(uint64_t candidate) {
    const bool is_allowed =
        node_.kind == Kind::kFloat ? AllowsFloat(node_, candidate) : InRange(node_, candidate);
    if (!is_allowed || RankOf(WithValue(node_, candidate)) >= RankOf(node_) ||
        !accept_(candidate)) {
      return false;
    }
    node_.value = candidate;
    return true;
  }

  bool OfferRank(uint64_t rank) { return Offer(IntegerOfRank(node_, rank).value_or(node_.value)); }
  bool OfferFloat(double candidate) { return Offer(ToBits(node_, candidate)); }

  void LowerPayload() {
    const uint64_t quiet = QuietBit(node_);
    if (Offer((node_.value | quiet) & ~(quiet - 1))) return;
    Offer(node_.value | quiet);
    const uint64_t rest = node_.value & ~(quiet - 1);
    FindSmallest(node_.value - rest, [&](uint64_t payload) { return Offer(rest | payload); });
  }

  // These are too large to count as integers, so search over their bit patterns.
  void LowerLargeFloat() {
    const double sign = value();
    const uint64_t floor = ToBits(node_, kExactlyCountable / 2);
    FindSmallest(ToBits(node_, std::fabs(sign)) - floor, [&](uint64_t steps) {
      return OfferFloat(std::copysign(ToDouble(node_, floor + steps), sign));
    });
  }

  int FractionBits() const {
    return value() == std::floor(value()) ? 0 : static_cast<int>(FloatRank(value()).key >> 53);
  }

  void DropFractionBits() {
    const double start = value();
    const auto round_to = [&](uint64_t bits) {
      const double scaled = std::ldexp(start, static_cast<int>(bits));
      const double away = start < 0 ? std::floor(scaled) : std::ceil(scaled);
      return OfferFloat(std::ldexp(std::trunc(scaled), -static_cast<int>(bits))) ||
             OfferFloat(std::ldexp(away, -static_cast<int>(bits)));
    };
    for (int bits = 0; bits < std::min(FractionBits(), kFewFractionBits); ++bits) {
      if (round_to(bits)) return;
    }
    if (FractionBits() <= kFewFractionBits) return;
    FindSmallest(FractionBits() - kFewFractionBits,
                 [&](uint64_t extra) { return round_to(kFewFractionBits + extra); });
  }

  // Lowers the whole part first, since a failure often needs only that there is some fraction.
  void LowerNumerator() {
    const double sign = value();
    double whole = 0;
    const double fraction = std::modf(std::fabs(sign), &whole);
    FindSmallest(static_cast<uint64_t>(whole), [&](uint64_t lower) {
      return OfferFloat(std::copysign(static_cast<double>(lower) + fraction, sign));
    });
    const int bits = FractionBits();
    if (bits == 0) return;
    const auto numerator = static_cast<uint64_t>(std::ldexp(std::fabs(value()), bits));
    FindSmallest(numerator / 2, [&](uint64_t half) {
      return OfferFloat(std::copysign(std::ldexp(static_cast<double>(2 * half + 1), -bits), sign));
    });
  }

  Node node_;
  absl::FunctionRef<bool(uint64_t)> accept_;
};

}  // namespace

uint64_t Bisect(uint64_t refused, uint64_t accepted, absl::FunctionRef<bool(uint64_t)> accept) {
  while (accepted - refused > 1) {
    const uint64_t middle = refused + (accepted - refused) / 2;
    (accept(middle) ? accepted : refused) = middle;
  }
  return accepted;
}

uint64_t FindLargest(uint64_t most, absl::FunctionRef<bool(uint64_t)> accept) {
  if (most == 0 || !accept(1)) return 0;
  if (most == 1 || accept(most)) return most;
  uint64_t taken = 1;
  while (taken <= (most - 1) / 4 && accept(4 * taken)) taken *= 4;
  const uint64_t refused = taken <= (most - 1) / 4 ? 4 * taken : most;
  return Bisect(taken, refused, [&](uint64_t amount) { return !accept(amount); }) - 1;
}

uint64_t FindSmallest(uint64_t start, absl::FunctionRef<bool(uint64_t)> accept) {
  if (start == 0 || accept(0)) return 0;
  if (start == 1 || accept(1)) return 1;
  if (start > 3 && accept(start / 2)) {
    // The answer may be far below, so find its number of bits first. Most thresholds fit in 8.
    const uint64_t taken = start / 2;
    const auto bits = static_cast<uint64_t>(std::bit_width(taken));
    const auto with_bits = [&](uint64_t count) { return accept((uint64_t{1} << count) - 1); };
    const uint64_t least_bits = bits <= 8      ? Bisect(1, bits, with_bits)
                                : with_bits(8) ? Bisect(1, 8, with_bits)
                                               : Bisect(8, bits, with_bits);
    return Bisect((uint64_t{1} << (least_bits - 1)) - 1,
                  least_bits == bits ? taken : (uint64_t{1} << least_bits) - 1, accept);
  }
  // Steps of two get past a single refused number, and keep the parity.
  for (const uint64_t step : {1, 2}) {
    const uint64_t steps = FindLargest(
        (start - 1) / step, [&](uint64_t count) { return accept(start - count * step); });
    if (steps > 0) return start - steps * step;
  }
  return start;
}

bool LowerNumber(const Node& node, absl::FunctionRef<bool(uint64_t)> accept) {
  return NumberLowerer(node, accept).Lower() != node.value;
}

}  // namespace confute::internal

#include <algorithm>
#include <cmath>

#include "engine/choice/floats.h"
#include "engine/explain/claims.h"

namespace confute::internal {
namespace {

// Each passing value found inside a range narrows it. One with more holes than this is no range.
constexpr int kMaxHoles = 3;

// Works on positions, which count a number's values upwards from its lower bound.
class RangeFinder {
 public:
  RangeFinder(Experiments& experiments, NodeId id)
      : experiments_(experiments),
        id_(id),
        node_(experiments.tree()[id]),
        own_(PositionOf(node_.value)),
        lo_(0),
        hi_(PositionOf(node_.hi)) {}

  std::optional<ValueRange> Find() {
    for (int holes = 0; holes <= kMaxHoles && !experiments_.IsOutOfBudget(); ++holes) {
      for (const uint64_t value : experiments_.VetoingValues(id_)) Exclude(PositionOf(value));
      lo_ = own_ - FailingDistance(own_ - lo_, [&](uint64_t distance) { return own_ - distance; });
      hi_ = own_ + FailingDistance(hi_ - own_, [&](uint64_t distance) { return own_ + distance; });
      if (lo_ == hi_) break;
      if (FindHolesNearby()) continue;
      if (SamplesAllFail() && !experiments_.IsOutOfBudget())
        return ValueRange{ValueAt(lo_), ValueAt(hi_)};
    }
    return std::nullopt;
  }

  bool HasKnownHole(ValueRange range) const {
    const std::span<const uint64_t> values = experiments_.VetoingValues(id_);
    return std::any_of(values.begin(), values.end(), [&](uint64_t value) {
      return PositionOf(range.lo) <= PositionOf(value) && PositionOf(value) <= PositionOf(range.hi);
    });
  }

 private:
  uint64_t Ordinal(uint64_t value) const {
    return node_.kind == Kind::kFloat ? static_cast<uint64_t>(ToOrdinal(node_, value)) : value;
  }
  uint64_t PositionOf(uint64_t value) const { return Ordinal(value) - Ordinal(node_.lo); }
  uint64_t ValueAt(uint64_t position) const {
    const uint64_t ordinal = Ordinal(node_.lo) + position;
    return node_.kind == Kind::kFloat ? FromOrdinal(node_, static_cast<int64_t>(ordinal)) : ordinal;
  }

  bool Fails(uint64_t position) {
    return !experiments_.IsOutOfBudget() &&
           experiments_.RunWithValue(id_, ValueAt(position)) == Effect::kStillFails;
  }

  void Exclude(uint64_t position) {
    if (position < own_) lo_ = std::max(lo_, position + 1);
    if (position > own_) hi_ = std::min(hi_, position - 1);
  }

  // Bisection jumps over a pattern of holes, and ends on any one of them.
  bool FindHolesNearby() {
    const uint64_t lo = lo_;
    const uint64_t hi = hi_;
    // An end that is a bound was not found by bisection, so samples alone vouch for that side.
    const uint64_t reach = experiments_.variants_per_claim();
    const uint64_t down = lo == 0 ? reach / 8 : reach;
    const uint64_t up = hi == PositionOf(node_.hi) ? reach / 8 : reach;
    for (uint64_t distance = 1; distance <= std::min(down, own_ - lo_); ++distance) {
      if (!Fails(own_ - distance)) Exclude(own_ - distance);
    }
    for (uint64_t distance = 1; distance <= std::min(up, hi_ - own_); ++distance) {
      if (!Fails(own_ + distance)) Exclude(own_ + distance);
    }
    return lo_ != lo || hi_ != hi;
  }

  // How far the failures go on one side, up to `most`.
  template <class PositionAt>
  uint64_t FailingDistance(uint64_t most, PositionAt position_at) {
    if (most == 0 || !Fails(position_at(1))) return 0;
    if (Fails(position_at(most))) return most;
    uint64_t fails = 1;
    while (most - fails > 1) {
      const uint64_t middle = fails + (most - fails) / 2;
      (Fails(position_at(middle)) ? fails : most) = middle;
    }
    return fails;
  }

  bool SamplesAllFail() {
    Random& random = experiments_.random();
    const uint64_t length = hi_ - lo_;
    const uint32_t samples = length < 4 * uint64_t{experiments_.variants_per_claim()}
                                 ? static_cast<uint32_t>(length) + 1
                                 : experiments_.variants_per_claim() / 2;
    for (uint32_t i = 0; i < samples && i <= length; ++i) {
      const uint64_t candidates[] = {lo_ + random.UpTo(length), own_ + random.SmallUpTo(hi_ - own_),
                                     own_ - random.SmallUpTo(own_ - lo_)};
      const uint64_t position = length < samples ? lo_ + i : candidates[i % std::size(candidates)];
      if (Fails(position)) continue;
      Exclude(position);
      return false;
    }
    return true;
  }

  Experiments& experiments_;
  NodeId id_;
  Node node_;
  uint64_t own_;
  uint64_t lo_;
  uint64_t hi_;
};

}  // namespace

std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number) {
  const Node& node = experiments.tree()[number];
  if (node.kind == Kind::kFloat ? std::isnan(ToDouble(node)) : node.Has(kCharacters))
    return std::nullopt;
  return RangeFinder(experiments, number).Find();
}

bool IsRefuted(Experiments& experiments, NodeId number, ValueRange range) {
  return RangeFinder(experiments, number).HasKnownHole(range);
}

}  // namespace confute::internal

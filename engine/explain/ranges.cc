// Finds the range of failing values around a number, which tells a threshold from one odd value.

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "engine/choice/floats.h"
#include "engine/explain/claims.h"
#include "engine/shrink/searches.h"

namespace confute::internal {
namespace {

// A miss inside a range is a "hole", and narrows it. After more than this, no range is claimed.
constexpr int kMaxHoles = 3;

uint64_t OrdinalOf(const Node& node, uint64_t value) {
  return node.kind == Kind::kFloat ? static_cast<uint64_t>(ToOrdinal(node, value)) : value;
}

// A position counts a number's values upwards from its lower bound.
uint64_t PositionOf(const Node& node, uint64_t value) {
  return OrdinalOf(node, value) - OrdinalOf(node, node.lo);
}

// Narrows the positions [lo_, hi_] around that of the number's own value.
class RangeFinder {
 public:
  RangeFinder(Experiments& experiments, NodeId id)
      : experiments_(experiments),
        id_(id),
        node_(experiments.tree()[id]),
        own_(PositionOf(node_, node_.value)),
        hi_(PositionOf(node_, node_.hi)) {}

  std::optional<ValueRange> Find() {
    for (int holes = 0; holes <= kMaxHoles && !experiments_.IsOutOfBudget(); ++holes) {
      for (const MissedValue& missed : experiments_.MissedValues(id_))
        Exclude(PositionOf(node_, missed.number));
      lo_ = own_ - FailingDistance(own_ - lo_, -1);
      hi_ = own_ + FailingDistance(hi_ - own_, +1);
      if (lo_ == hi_) break;
      if (FindHolesNearby()) continue;
      if (SamplesAllFail() && !experiments_.IsOutOfBudget())
        return ValueRange{ValueAt(lo_), ValueAt(hi_)};
    }
    return std::nullopt;
  }

 private:
  uint64_t ValueAt(uint64_t position) const {
    const uint64_t ordinal = OrdinalOf(node_, node_.lo) + position;
    return node_.kind == Kind::kFloat ? FromOrdinal(node_, static_cast<int64_t>(ordinal)) : ordinal;
  }

  bool Fails(uint64_t position) {
    return !experiments_.IsOutOfBudget() &&
           experiments_.Run(Edit(experiments_.tree()).Set(id_, ValueAt(position))) ==
               Effect::kStillFails;
  }

  void Exclude(uint64_t position) {
    if (position < own_) lo_ = std::max(lo_, position + 1);
    if (position > own_) hi_ = std::min(hi_, position - 1);
  }

  // Bisection can jump over a pattern of holes and end on any of them, so try each nearby value.
  bool FindHolesNearby() {
    const uint64_t lo = lo_;
    const uint64_t hi = hi_;
    // An end that is the number's bound shows no sign of holes, so that side gets fewer tries.
    const uint64_t reach = experiments_.variants_per_claim();
    const uint64_t down = lo == 0 ? reach / 8 : reach;
    const uint64_t up = hi == PositionOf(node_, node_.hi) ? reach / 8 : reach;
    for (uint64_t distance = 1; distance <= std::min(down, own_ - lo_); ++distance) {
      if (!Fails(own_ - distance)) Exclude(own_ - distance);
    }
    for (uint64_t distance = 1; distance <= std::min(up, hi_ - own_); ++distance) {
      if (!Fails(own_ + distance)) Exclude(own_ + distance);
    }
    return lo_ != lo || hi_ != hi;
  }

  // How far the failures go in a direction, up to `most`.
  uint64_t FailingDistance(uint64_t most, int direction) {
    const auto misses = [&](uint64_t distance) { return !Fails(own_ + direction * distance); };
    if (most == 0 || misses(1)) return 0;
    return misses(most) ? Bisect(1, most, misses) - 1 : most;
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
  uint64_t lo_ = 0;
  uint64_t hi_;
};

}  // namespace

std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number) {
  const Node& node = experiments.tree()[number];
  if (node.kind == Kind::kFloat ? std::isnan(ToDouble(node)) : node.Has(kCharacters))
    return std::nullopt;
  return RangeFinder(experiments, number).Find();
}

bool IsRefuted(const Experiments& experiments, NodeId number, ValueRange range) {
  const Node& node = experiments.tree()[number];
  return absl::c_any_of(experiments.MissedValues(number), [&](const MissedValue& missed) {
    const uint64_t position = PositionOf(node, missed.number);
    return PositionOf(node, range.lo) <= position && position <= PositionOf(node, range.hi);
  });
}

}  // namespace confute::internal

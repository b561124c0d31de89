// The tests behind each kind of note. A claim stands until some variant is a miss.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"

namespace confute::internal {

// freedom.cc: a value is "free" if the case fails in the same way with any other in its place.
enum class VariationResult : uint8_t {
  kNone,     // Another value is a miss or is likely to be, or there is no other value.
  kLikely,   // A search found no miss.
  kCertain,  // All values were tried.
};
VariationResult TestFreedom(Experiments& experiments, NodeId id);

std::optional<FreeTail> FindFreeTail(Experiments& experiments, NodeId string);
// Whether some miss differed only in that tail.
bool IsRefuted(const Experiments& experiments, NodeId string, FreeTail tail);

// Varies all the nodes at once. They must be in order. If no miss is known, nothing is claimed.
Together VaryTogether(Experiments& experiments, std::span<const NodeId> free_nodes);

// ranges.cc: the values around a number's own that all seem to fail, if there are any.
std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number);
// Whether some miss had a value in the range.
bool IsRefuted(const Experiments& experiments, NodeId number, ValueRange range);

// equalities.cc: whether the failure survives when these equal nodes change together, and not when
// one changes alone. They must be in order, and not overlap.
bool MustBeEqual(Experiments& experiments, std::span<const NodeId> nodes);

}  // namespace confute::internal

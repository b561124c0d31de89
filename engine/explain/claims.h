// The tests behind each kind of note.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"

namespace confute::internal {

enum class Freedom : uint8_t {
  kNone,     // Some other value does not fail in the same way, or may well not; or there is none.
  kLikely,   // A search found no such value.
  kCertain,  // All were tried.
};

Freedom TestFreedom(Experiments& experiments, NodeId id);

// Whether some miss had such a tail.
bool IsRefuted(const Experiments& experiments, NodeId string, FreeTail tail);
std::optional<FreeTail> FindFreeTail(Experiments& experiments, NodeId string);

// `free_nodes` are in order. If no case is known to pass, nothing is claimed.
Together VaryTogether(Experiments& experiments, std::span<const NodeId> free_nodes);

// The values around a number's own that all seem to fail, if there are any others.
std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number);

// Whether some miss had a value in the range.
bool IsRefuted(Experiments& experiments, NodeId number, ValueRange range);

// Whether the failure survives when these equal nodes change together, and not when one changes
// alone. They are in order, and do not overlap.
bool MustBeEqual(Experiments& experiments, std::span<const NodeId> nodes);

}  // namespace confute::internal

// Finds what does not matter, by varying it and keeping the rest of the case.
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
bool IsVetoed(const Experiments& experiments, NodeId string, FreeTail tail);
std::optional<FreeTail> FindFreeTail(Experiments& experiments, NodeId string);

// `free_nodes` are in order. If no case is known to pass, nothing is claimed.
Together VaryTogether(Experiments& experiments, std::span<const NodeId> free_nodes);

}  // namespace confute::internal

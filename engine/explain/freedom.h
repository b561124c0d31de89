// Finds what does not matter, by varying it and keeping the rest of the case.
#pragma once

#include <optional>
#include <span>

#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"

namespace confute::internal {

// Whether the node has other values, and all that were tried fail in the same way.
bool IsFree(Experiments& experiments, NodeId id);

std::optional<FreeTail> FindFreeTail(Experiments& experiments, NodeId string);

Together VaryTogether(Experiments& experiments, std::span<const NodeId> free_nodes);

}  // namespace confute::internal

// Finds values that matter only in being equal to each other.
#pragma once

#include <span>

#include "engine/explain/experiments.h"

namespace confute::internal {

// Whether the failure survives when these equal nodes change together, and not when one changes
// alone. They are in order, and do not overlap.
bool MustBeEqual(Experiments& experiments, std::span<const NodeId> nodes);

}  // namespace confute::internal

// Tells a threshold from a single odd value.
#pragma once

#include <optional>

#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"

namespace confute::internal {

// The values around a number's own that all seem to fail, if there are any others.
std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number);

}  // namespace confute::internal

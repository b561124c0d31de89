// Tells a threshold from a single odd value.
#pragma once

#include <optional>

#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"

namespace confute::internal {

// The values around a number's own that all seem to fail, if there are any others.
std::optional<ValueRange> FindFailingRange(Experiments& experiments, NodeId number);

// Whether some miss had a value in the range.
bool IsVetoed(Experiments& experiments, NodeId number, ValueRange range);

}  // namespace confute::internal

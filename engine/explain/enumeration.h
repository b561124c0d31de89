// Runs every value that a node can have, if they are few.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/explain/experiments.h"

namespace confute::internal {

enum class Enumeration : uint8_t { kComplete, kStopped, kTooLarge };

// Gives `run` each variant that differs only within the node. `run` must run it in `experiments`,
// and returns whether to go on. Of a node with too many values, only a few are run.
Enumeration EnumerateValues(Experiments& experiments, NodeId id,
                            absl::FunctionRef<bool(const Edit& variant)> run);

}  // namespace confute::internal

// The ways to find other values for one node of the shrunk case.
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

enum class SearchEnd : uint8_t {
  kStopped,
  kNothingLeft,
  kBranchUntaken,  // The value bears on a comparison that the search could not turn.
};

// Varies the node, or the whole case for kNoNode. `goes_on` is asked after each run that changed
// nothing else. The search lasts longer while it reaches new code.
SearchEnd SearchWithin(Experiments& experiments, NodeId id,
                       absl::FunctionRef<bool(Effect effect)> goes_on);

}  // namespace confute::internal

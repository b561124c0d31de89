// Fuzzes one value of the shrunk case, with the mutator's mutations and hints, and with coverage.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/explain/experiments.h"

namespace confute::internal {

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

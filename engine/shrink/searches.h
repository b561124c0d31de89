// The two searches that most passes are built on. Both take few calls when little can be gained,
// and logarithmically many when much can.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/choice/node.h"

namespace confute::internal {

// Looks for the least number below `start` that `accept` takes. Returns that, or else `start`.
uint64_t FindSmallest(uint64_t start, absl::FunctionRef<bool(uint64_t)> accept);

// Looks for the largest number up to `most` that `accept` takes, and gives up if it refuses 1.
uint64_t FindLargest(uint64_t most, absl::FunctionRef<bool(uint64_t)> accept);

// Offers allowed values to `accept`, each of lower rank than the node's and than any that it took.
void LowerNumber(const Node& node, absl::FunctionRef<bool(uint64_t)> accept);

}  // namespace confute::internal

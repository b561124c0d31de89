// The searches over numbers that most passes are built on. They take few calls when little can be
// gained, and logarithmically many when much can.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/choice/node.h"

namespace confute::internal {

// Bisects for the least accepted number in (refused, accepted]. It does not test the two ends.
uint64_t Bisect(uint64_t refused, uint64_t accepted, absl::FunctionRef<bool(uint64_t)> accept);

// Looks for the least number below `start` that `accept` takes. Returns that, or else `start`.
uint64_t FindSmallest(uint64_t start, absl::FunctionRef<bool(uint64_t)> accept);

// Looks for the largest number up to `most` that `accept` takes, and gives up if it refuses 1.
uint64_t FindLargest(uint64_t most, absl::FunctionRef<bool(uint64_t)> accept);

// Looks for the simplest value of an integer or float that `accept` takes. Each value offered is in
// range, and simpler than the last one taken. Returns whether any was taken.
bool LowerNumber(const Node& node, absl::FunctionRef<bool(uint64_t)> accept);

}  // namespace confute::internal

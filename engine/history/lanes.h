// Sorts calls into lanes, within which their order is already known. A set of placed calls is then
// a count for each lane, however long the history is.
#pragma once

#include <confute/internal/ordering.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"

namespace confute::internal {

// Holds what a fuzzed case needs without allocating.
template <class T>
using SmallVector = absl::InlinedVector<T, 32>;

inline constexpr uint32_t kNoCall = UINT32_MAX;

struct Lanes {
  // The calls that can be seen to follow each other. A call with no response has a lane of its own,
  // since nothing waits for it.
  struct Lane {
    uint32_t first;
    uint32_t size;
  };
  struct Link {
    uint32_t next = kNoCall;   // In its lane.
    uint32_t after = kNoCall;  // With no response: the last call of its thread that had one.
  };

  SmallVector<Lane> lanes;
  SmallVector<Link> links;  // For each call.
};

Lanes SortIntoLanes(std::span<const CallTimes> calls, Consistency consistency);

}  // namespace confute::internal

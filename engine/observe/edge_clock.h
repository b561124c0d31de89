// Finds the order in which a run first reaches some edges. Counters do not record order, so they
// are checked whenever the program makes a comparison, which it does before most branches.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/observe/coverage.h"
#include "engine/support/attributes.h"

namespace confute::internal {

struct TimedEdge {
  // The time of an edge after which the run made no comparison.
  static constexpr uint32_t kAtTheEnd = UINT32_MAX;

  uint32_t edge;
  uint32_t time;
};

struct EdgeClock {
  static constexpr size_t kMaxEdges = 4096;
  static constexpr uint64_t kMaxLooks = 200'000'000;

  CONFUTE_UNCHECKED void Tick() {
    if (looks > kMaxLooks) return;
    looks += size;
    ++now;
    const uint8_t* const counters = EdgeCounters().data();
    for (size_t i = 0; i < size; ++i) {
      if (edges[i].time == TimedEdge::kAtTheEnd && counters[edges[i].edge] != 0)
        edges[i].time = now;
    }
  }

  uint32_t now;
  uint64_t looks;
  size_t size;
  TimedEdge edges[kMaxEdges];
};

}  // namespace confute::internal

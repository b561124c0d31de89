// Estimates how long a run takes, in units of about one comparison. Counts stand in for time, so
// that a seeded run repeats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>

#include "engine/observe/comparisons.h"
#include "engine/observe/coverage.h"
#include "engine/support/clock.h"

namespace confute::internal {

// libFuzzer clears and reads every counter, whatever the input.
inline uint64_t FixedCostOfRun() { return 200 + EdgeCounters().size() / 16; }

inline uint64_t CostFromCounters(size_t input_size) {
  const std::span counters = EdgeCounters();
  return std::accumulate(counters.begin(), counters.end(), FixedCostOfRun() + 4 * input_size);
}

// A counter wraps around, so this is the better measure of a long loop.
inline uint64_t CostFromComparisons() {
  return FixedCostOfRun() + comparison_log.CountIntegerComparisons();
}

inline uint64_t CostFromTime(Duration time) { return time / std::chrono::nanoseconds(8); }

}  // namespace confute::internal

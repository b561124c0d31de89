// Chooses the points at which to switch threads. They are drawn before the threads run, so earlier
// cases are the only guide to which points there are.
#pragma once

#include <cstdint>

#include "engine/support/random.h"

namespace confute::internal {

void SuggestPoint(uint64_t point);
void SuggestAnyPointUpTo(uint64_t last);

uint64_t SamplePoint(uint64_t max, Random& random);

// How many choices the scheduler had in the last case that gave it any.
inline constinit uint32_t recent_schedule_steps = 0;
// Without one, the order of plain accesses makes no difference.
inline constinit bool has_seen_suppressed_race = false;

}  // namespace confute::internal

// Chooses the point of a call at which to switch threads. It is drawn before the call runs, so the
// calls of earlier cases are the only guide to which points there are.
#pragma once

#include <cstdint>

#include "engine/support/random.h"

namespace confute::internal {

void SuggestPoint(uint64_t point);
void SuggestAnyPointUpTo(uint64_t last);

uint64_t SamplePoint(uint64_t max, Random& random);

}  // namespace confute::internal

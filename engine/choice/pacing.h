// Picks the styles of a run of random cases: small ones first, then all sizes and edge values.
#pragma once

#include <cstdint>

#include "engine/choice/random_supplier.h"

namespace confute::internal {

// The style of the `index`th case. It does not depend on how many follow, so a longer run with the
// same seed repeats a shorter one.
RandomStyle StyleOfCase(uint64_t index, Random& random);

// Like StyleOfCase, but sizes vary more, and some cases have one long list or string.
RandomStyle StyleOfCaseInRun(uint64_t index, Random& random);

// Whether a run should still avoid repeated cases. If few cases are valid, all new ones are soon
// rejected, and only repeats let the run reach its count.
bool CanAvoidRepeats(uint64_t passed, uint64_t rejected);

}  // namespace confute::internal

// How a run of random cases unfolds: small ones first, then every size, some full of edge values.
#pragma once

#include <cstdint>

#include "engine/choice/random_supplier.h"

namespace confute::internal {

// The style of the `index`th case. It does not depend on how many follow, so a longer run with the
// same seed repeats a shorter one.
RandomStyle StyleOfCase(uint64_t index, Random& random);

// The same, with more kinds of sizes: now and then one long list or string among short ones.
RandomStyle StyleOfCaseInRun(uint64_t index, Random& random);

// Whether a run can afford to keep to new cases. If few cases are valid, the new ones are soon all
// rejected, and only repeats can bring the run to its count.
bool CanAvoidRepeats(uint64_t passed, uint64_t rejected);

}  // namespace confute::internal

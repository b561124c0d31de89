// How a run of random cases unfolds: small ones first, then every size, some full of edge values.
#pragma once

#include <cstdint>

#include "engine/choice/random_supplier.h"

namespace confute::internal {

// The style of the `index`th case. It does not depend on how many follow, so a longer run with the
// same seed repeats a shorter one.
RandomStyle StyleOfCase(uint64_t index, Random& random);

}  // namespace confute::internal

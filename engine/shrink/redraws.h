// The random half of the shrinker: candidates that redraw a little of the best case and keep the
// rest, so that the magic values which a fuzzer found survive.
#pragma once

#include <cstdint>

#include "engine/run/request.h"

namespace confute::internal {

// A Proposer.
Proposal ProposeRedraw(const Tree& best, uint64_t index, Random& random);

}  // namespace confute::internal

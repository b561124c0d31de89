// Cases that differ from a given one in a single small way.
#pragma once

#include "engine/choice/tree.h"
#include "engine/support/random.h"

namespace confute::internal {

// One number or byte is changed, or one byte or element removed. May return the case as it is.
Case RandomNeighbour(const Tree& tree, Random& random);

}  // namespace confute::internal

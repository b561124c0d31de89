// Samples the alternatives of a weighted choice.
//
// Weights affect only random draws. They are not stored in an input, so changing them does not
// change what a corpus means.
#pragma once

#include <cstdint>

#include "engine/choice/node.h"
#include "engine/support/random.h"

namespace confute::internal {

// Uniform if the node has no weights, or none that this process has seen.
uint64_t SampleAlternative(const Node& node, Random& random);

}  // namespace confute::internal

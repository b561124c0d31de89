// How often each alternative of a weighted choice should come up.
//
// Weights steer only what is drawn at random. They are no part of an input, so they can be changed
// without changing what a corpus means.
#pragma once

#include <cstdint>

#include "engine/choice/node.h"
#include "engine/support/random.h"

namespace confute::internal {

// Uniform if the node has no weights, or none that this process has seen.
uint64_t SampleAlternative(const Node& node, Random& random);

}  // namespace confute::internal

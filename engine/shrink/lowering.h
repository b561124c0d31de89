// Looks for the simplest value of one number that will still do.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/choice/node.h"

namespace confute::internal {

// Offers allowed values to `accept`, each of lower rank than the node's and than any that it took.
void LowerNumber(const Node& node, absl::FunctionRef<bool(uint64_t)> accept);

}  // namespace confute::internal

// Runs the cases that were pasted into the source, before any fuzzing.
#pragma once

#include "engine/driver/target.h"

namespace confute::internal {

// Prints each regression of the target's property that fails, and returns whether all passed.
bool RunRegressions(const Target& target);

}  // namespace confute::internal

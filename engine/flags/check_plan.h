// Turns the flags into the plan for a run without a fuzzer.
#pragma once

#include "engine/check/check.h"
#include "engine/flags/target.h"

namespace confute::internal {

// Serves --check=N, --exhaust and unit tests. Throws Error if a flag has a bad value.
CheckPlan PlanCheck(const Target& target);

}  // namespace confute::internal

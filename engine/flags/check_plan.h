// What the flags ask of a run without a fuzzer.
#pragma once

#include "engine/check/check.h"
#include "engine/flags/target.h"

namespace confute::internal {

// For --check=N or --exhaust, or else for a unit test. Throws Error if a flag has a bad value.
CheckPlan PlanCheck(const Target& target);

}  // namespace confute::internal

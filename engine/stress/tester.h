// Runs a stress test, from compiling the programs to printing the report.
#pragma once

#include <confute/internal/contest.h>

#include "engine/stress/options.h"

namespace confute::internal {

// Returns the exit code. Throws Error for a set-up error.
int RunStressTest(const InputFormat& format, const StressOptions& options);

}  // namespace confute::internal

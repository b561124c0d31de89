// Runs a fuzzer's regressions. Each one that fails gets a log and a file, as a crash does.
#pragma once

#include <vector>

#include "engine/flags/target.h"

namespace confute::internal {

// Reports and returns each regression of the property that fails or no longer fits. Unless fuzzing
// is about to start, they run only if a file on the command line asks for it, and nothing is saved.
std::vector<Bug> RunRegressions(const Target& target, bool starts_fuzzing);

}  // namespace confute::internal

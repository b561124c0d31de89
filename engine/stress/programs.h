// Turns the files and commands that the user named into commands that are ready to run.
#pragma once

#include "engine/process/launch.h"
#include "engine/report/progress.h"
#include "engine/stress/options.h"
#include "engine/stress/test_folder.h"

namespace confute::internal {

// Each is empty if it is not in use.
struct Programs {
  CommandLine user;
  CommandLine correct;
  CommandLine checker;
  CommandLine validator;
};

// Compiles the sources, all at once. Throws Error, with the compiler's words if one fails.
Programs BuildPrograms(const StressOptions& options, TestFolder& folder, Progress& progress);

}  // namespace confute::internal

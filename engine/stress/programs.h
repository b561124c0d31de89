// Turns the files and commands that the user named into commands that are ready to run.
#pragma once

#include "engine/report/progress.h"
#include "engine/stress/launch.h"
#include "engine/stress/options.h"
#include "engine/stress/test_folder.h"
#include "engine/support/error.h"

namespace confute::internal {

// Each is empty if it is not in use.
struct Programs {
  CommandLine user;
  CommandLine correct;
  CommandLine checker;
  CommandLine validator;
};

// Its message holds the compiler's output.
class CompilationError : public Error {
 public:
  using Error::Error;
};

// Compiles the sources and checks the syntax of Python files, all at once. Throws Error.
Programs BuildPrograms(const StressOptions& options, TestFolder& folder, Progress& progress);

}  // namespace confute::internal

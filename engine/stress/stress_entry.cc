// The main function of a stress tester.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <vector>

#include "absl/strings/ascii.h"
#include "engine/stress/compare/formats.h"
#include "engine/stress/tester.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

int main(int argc, char** argv) {
  using namespace confute::internal;
  // If it was left ignored, no child could be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  // Otherwise a solution built with -fsanitize=undefined only prints what it finds, and passes.
  setenv("UBSAN_OPTIONS", "halt_on_error=1", /*replace=*/0);
  try {
    const StressOptions options =
        ParseStressOptions(std::vector<std::string_view>(argv + 1, argv + argc));
    if (!options.wants_help) return RunStressTest(OnlyInputFormat(), options);
    WriteAll(STDOUT_FILENO, StressHelp(BaseName(argv[0])));
    return 0;
  } catch (const Error& error) {
    const std::string message(absl::StripTrailingAsciiWhitespace(error.what()));
    WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}\n", message)));
    return kUsageExitCode;
  }
}

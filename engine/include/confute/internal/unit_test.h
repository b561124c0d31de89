// Runs properties as unit tests, under any test framework.
#pragma once

#include <confute/internal/property.h>

#include <cstdint>
#include <string>
#include <vector>

namespace confute::internal {

struct TestOutcome {
  bool has_passed = false;  // False after a set-up error too.
  bool is_proved = false;
  uint64_t passed_cases = 0;
  std::string report;
};

// What the build knows of a test program.
struct TestProgram {
  std::vector<std::string> corpus_folders;  // They need not exist.
  std::string out_folder;
};

// confute_add_test writes its definition. Without one, a test uses folders of its working folder.
[[gnu::weak]] TestProgram ThisTestProgram();

// Calls `add_test` for each property, also for those that later static initializers register.
bool ForEachProperty(void (*add_test)(const Property& property));

// Takes its settings from the command line and the environment. Some frameworks have a flag --out.
TestOutcome TestProperty(const Property& property, bool owns_out_flag);

// Takes its settings from `flags` and the environment. It reads no files, and by default writes
// none.
TestOutcome TestFunction(const Property& property, const std::vector<std::string>& flags);

// Whether this program is a fuzzer, in which no framework runs tests.
bool IsFuzzer();

// Returns whether the test should run. A worker that has started the program anew wants only one.
bool OnFrameworkTestStart(const char* suite, const char* name);

// Both do nothing unless a case is running. The first then ends the process: a framework remembers
// its failures, and they would show in the next case.
void OnFrameworkFailure(const char* message, const char* file, int line);
void OnFrameworkSkip();

}  // namespace confute::internal

// The commands that do without libFuzzer. Each returns its exit code, or throws Error.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/driver/target.h"

namespace confute::internal {

inline constexpr int kFailureExitCode = 1;

int ListCommand();
int ShrinkCommand(const Target& target);
int ShowCommand(const Target& target);
int SampleCommand(const Target& target);
// --check and --exhaust.
int TrialCommand(const Target& target);

// Reports each regression of the property that fails, and returns whether all passed.
bool RunRegressions(const Target& target);

// Prints the values of an input for a fuzzer that has just failed on it.
int PrintValuesCommand(const Target& target);

// Checks that results can be written, before any work is done to get them.
void PrepareOutputs(const Target& target);
void RefuseToOverwrite(const Flags& flags, const std::string& input);

int ReportNoFailure(const Target& target);

// Shrinks and explains the failures of these files, and prints and saves the report. Throws Error
// if none of them fails.
// `seen` is how the fuzzer saw the last of them fail, if that is known.
void InvestigateFiles(const Target& target, std::span<const std::string> files,
                      const RawFailure* seen = nullptr);

void PrintToStandardOutput(std::string_view text);

}  // namespace confute::internal

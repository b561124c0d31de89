// Declares the commands that run without libFuzzer. Each returns its exit code, or throws Error.
#pragma once

#include <csignal>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/diagnose/seen_failure.h"
#include "engine/flags/target.h"

namespace confute::internal {

inline constexpr int kFailureExitCode = 1;
inline constexpr int kInterruptExitCode = 128 + SIGINT;

int ListCommand();
int ShrinkCommand(const Target& target);
int ShowCommand(const Target& target);
int SampleCommand(const Target& target);
// Runs --check or --exhaust.
int CheckCommand(const Target& target);

// Prints the values of an input for a fuzzer that has just failed on it.
int PrintValuesCommand(const Target& target);

// Checks that results can be written, before any work is done to get them.
void PrepareOutputs(const Target& target);

// Shrinks and explains the failures of these files, and prints and saves the report. Throws Error
// if none of them fails. `seen` is how the fuzzer saw the last file fail, and `sampled_inputs` are
// some that it ran.
void DiagnoseFiles(const Target& target, std::span<const std::string> files,
                   const SeenFailure* seen = nullptr,
                   const std::vector<std::string>& sampled_inputs = {});

// Calls every writer, even if an earlier one fails, and then throws the first Error.
void WriteOutputs(std::initializer_list<absl::FunctionRef<void()>> writers);

void PrintToStandardOutput(std::string_view text);

}  // namespace confute::internal

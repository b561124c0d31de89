// Runs an adopted harness's LLVMFuzzerInitialize, on the arguments that it would have had.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/features/adopted/harness.h"
#include "engine/flags/target.h"

namespace confute::internal {

struct HarnessSetup {
  // Our flags, and the other arguments as the harness left them.
  std::vector<const char*> command_line;
  // What another process needs for the same set-up: all arguments but our flags and the paths.
  std::vector<std::string> harness_flags;
};

HarnessSetup SetUpHarness(const Harness& harness, std::span<char*> arguments);

// Confines the target to the grammar that --grammar names, or else that the harness has embedded.
// `harness` is null for a typed property, which takes no such flag. Throws Error for a bad grammar.
void ApplyGrammar(Target& target, const Harness* harness);

}  // namespace confute::internal

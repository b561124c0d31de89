// Picks the command that the flags ask for.
#pragma once

#include <optional>

#include "engine/flags/target.h"

namespace confute::internal {

// Runs it and returns its exit code, or nothing if the mode is one in which libFuzzer runs.
std::optional<int> RunCommand(const Target& target);

}  // namespace confute::internal

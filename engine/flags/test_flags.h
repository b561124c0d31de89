// Reads the settings of a unit test. Its command line belongs to a test framework and to the user's
// main, so Confute's flags are picked out of it. Each can also come from the environment.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/flags/flags.h"

namespace confute::internal {

// -seed=N is CONFUTE_SEED, and so on. An argument wins over a variable, and a later argument over
// an earlier one. Throws Error for a bad value.
Flags ParseTestFlags(std::span<const std::string> arguments);

// Returns the arguments of this process, with the program's name first.
std::vector<std::string> ProgramArguments();

}  // namespace confute::internal

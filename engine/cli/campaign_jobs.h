// Runs a hunt in several processes at once, or for several properties in turn.
//
// Each job is a new copy of this program that fuzzes one property and reports nothing. It shares
// its counts with this process through memory, and its failures through the campaign's folder.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/flags/target.h"

namespace confute::internal {

bool NeedsJobs(const Flags& flags);

// `targets` have not been set up. `command_line` is the program's own. Returns the exit code.
int RunJobs(std::vector<Target> targets, std::span<char* const> command_line);

}  // namespace confute::internal

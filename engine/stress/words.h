// Splits a command into words as a shell does, and expands nothing.
#pragma once

#include <string_view>

#include "engine/stress/launch.h"

namespace confute::internal {

// Knows single quotes, double quotes and backslashes. Throws Error if a quote is left open.
CommandLine SplitWords(std::string_view command);

}  // namespace confute::internal

// What goes into the log of a plain run, which ClusterFuzz reads to tell bugs apart.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <string_view>

#include "engine/failure/failure.h"

namespace confute::internal {

// Breaks up whatever could be taken for part of a crash report, with octal escapes. String literals
// still read as the same C++ values.
std::string ForFuzzerLog(std::string_view text);

// The same for a failure's message, whose later lines may be any text of the user's.
std::string MessageForFuzzerLog(std::string_view message);

// Gives each check a crash state of its own. Empty for other failures, whose stacks do that.
std::string CrashStateLine(const Property& property, const RawFailure& failure);

}  // namespace confute::internal

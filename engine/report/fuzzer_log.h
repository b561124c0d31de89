// Formats text for the log of a plain fuzzing run, which ClusterFuzz parses to tell bugs apart.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <string_view>

#include "engine/failure/failure.h"

namespace confute::internal {

// Breaks up whatever could be taken for part of a crash report, with octal escapes. String literals
// still read as the same C++ values.
std::string ForFuzzerLog(std::string_view text);

// Does the same for a failure's message, whose later lines may hold any text.
std::string MessageForFuzzerLog(std::string_view message);

// Gives each check its own ClusterFuzz crash state. Returns nothing for other failures, which their
// stacks tell apart.
std::string CrashStateLine(const Property& property, const RawFailure& failure);

}  // namespace confute::internal

// Asks libFuzzer for the features of inputs. Only it sees them all: the counters of shared
// libraries, the depth of the stack and the value profile.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/observe/edge_set.h"

namespace confute::internal {

// Sorted numbers, so the functions on sets of edges serve for these too.
using CoverageFeatures = EdgeSet;

// Runs the inputs in this order in one process, as libFuzzer loads a corpus. `command` starts this
// program on its property. Throws Error if that fails, or is interrupted.
std::vector<CoverageFeatures> MeasureWithLibFuzzer(const std::vector<std::string>& command,
                                                   std::span<const std::string_view> inputs);

}  // namespace confute::internal

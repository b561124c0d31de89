// Formats the result of a run without a fuzzer.
#pragma once

#include <string>
#include <string_view>

#include "engine/check/check.h"

namespace confute::internal {

// Says how many cases were tried, and whether that proves the property.
std::string FormatCheckSummary(std::string_view property, const CheckResult& result);

// Returns the name that the JSON report uses.
std::string_view NameOf(CheckEnd end);

}  // namespace confute::internal

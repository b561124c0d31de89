// Says what a run without a fuzzer has shown.
#pragma once

#include <string>
#include <string_view>

#include "engine/check/check.h"

namespace confute::internal {

// One line: how many cases were tried, and whether that proves the property.
std::string FormatCheckSummary(std::string_view property, const CheckResult& result);

// As the JSON report spells it.
std::string_view NameOf(CheckEnd end);

}  // namespace confute::internal

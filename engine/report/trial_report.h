// Says what a run without a fuzzer has shown.
#pragma once

#include <string>
#include <string_view>

#include "engine/check/trial.h"

namespace confute::internal {

// One line: how many cases were tried, and whether that proves the property.
std::string FormatTrialSummary(std::string_view property, const Trial& trial);

// As the JSON report spells it.
std::string_view NameOf(TrialEnd end);

}  // namespace confute::internal

// Runs the cases that were pasted into the source, before any others.
#pragma once

#include <string_view>
#include <vector>

#include "engine/diagnose/diagnoser.h"

namespace confute::internal {

// The property's regressions that fail or no longer fit it. They were shrunk once, and are
// reported as they stand. Each has an input on which the program fails as it does.
std::vector<Bug> FailingRegressions(const Property& property, const DiagnosisOptions& options);

// That input, for a regression that is no case of the generators. A fuzzer that is given it as a
// file runs the regressions.
inline constexpr std::string_view kRunRegressionsInput = "confute: run the regressions\n";

}  // namespace confute::internal

// Runs the cases that were pasted into the source, before any others.
#pragma once

#include <string_view>
#include <vector>

#include "engine/diagnose/diagnoser.h"

namespace confute::internal {

// Returns the property's regressions that fail or no longer fit it. They are not shrunk again. Each
// has an input on which the program fails in the same way.
std::vector<Bug> FailingRegressions(const Property& property, const DiagnosisOptions& options);

// This is the input of a regression whose values the generators cannot make. A fuzzer that is given
// it as a file runs the regressions.
inline constexpr std::string_view kRunRegressionsInput = "confute: run the regressions\n";

}  // namespace confute::internal

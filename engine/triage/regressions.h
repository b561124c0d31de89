// Runs the cases that were pasted into the source, before any others.
#pragma once

#include <vector>

#include "engine/triage/investigator.h"

namespace confute::internal {

// The property's regressions that fail. They were shrunk once, and are reported as they stand.
std::vector<Bug> FailingRegressions(const Property& property, const InvestigationOptions& options);

}  // namespace confute::internal

// Writes a bug down as a line of code.
#pragma once

#include <confute/internal/property.h>

#include <string>

#include "engine/diagnose/bug.h"

namespace confute::internal {

// A CONFUTE_REGRESSION_CASE. Empty for a case too large to paste.
std::string DraftRegression(const Property& property, const Bug& bug);

}  // namespace confute::internal

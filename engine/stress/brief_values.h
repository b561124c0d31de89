// Prints the generator's values and their notes briefly, since the report shows the input too.
#pragma once

#include <string>

#include "engine/diagnose/bug.h"

namespace confute::internal {

// Cuts long values, and merges equal notes: `a[0..7, 9] = 1, or any other generated value`.
std::string FormatValuesBriefly(const Bug& bug);

}  // namespace confute::internal

// Finds the files that a command line names, and which of them are samples.
#pragma once

#include <string>

#include "engine/flags/target.h"
#include "engine/support/listing.h"

namespace confute::internal {

// Sets Target::samples, for fuzzing, --shrink and --triage. Throws Error as ReadSamples does.
void LoadSamples(Target& target);

// The files that --shrink or --triage is to run: those of its own value, and the samples. Where its
// value lies among the samples, it takes only those.
Listing FilesToRun(const Target& target);

}  // namespace confute::internal

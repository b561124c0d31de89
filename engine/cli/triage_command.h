// Runs a triage, for --triage and at the end of --hunt --keep_going.
#pragma once

#include <vector>

#include "engine/diagnose/seen_failure.h"
#include "engine/flags/target.h"
#include "engine/support/listing.h"

namespace confute::internal {

// These return the exit code, or throw Error.
int TriageCommand(const Target& target);
int TriageFiles(const Target& target, Listing inputs, std::vector<SeenFailure> seen = {});

}  // namespace confute::internal

// The --triage command.
#pragma once

#include <optional>
#include <vector>

#include "engine/flags/target.h"
#include "engine/triage/triage.h"

namespace confute::internal {

int TriageCommand(const Target& target);

// Runs a triage, and shows its progress. Returns nothing after Ctrl-C.
std::optional<Triage> TriageFiles(const Target& target, Listing inputs,
                                  std::vector<SeenFailure> seen = {});

}  // namespace confute::internal

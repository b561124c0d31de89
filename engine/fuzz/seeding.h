// Brings a property's seeds into a libFuzzer run.
#pragma once

#include <string>
#include <vector>

#include "engine/flags/target.h"

namespace confute::internal {

// Adds them to the corpus folder that libFuzzer writes to. If there is none, or it is read-only,
// returns them for the mutator to try first.
std::vector<std::string> PlantSeeds(Target& target);

}  // namespace confute::internal

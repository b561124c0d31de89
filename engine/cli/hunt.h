// --hunt: libFuzzer runs in a child process, and whatever it finds is shrunk and explained here.
#pragma once

#include <optional>

#include "engine/flags/target.h"
#include "engine/fuzz/last_input.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// Returns nothing in the child, which is to go on into libFuzzer with the target's arguments. In
// the parent it returns the exit code. `last_input` must be shared between the two.
std::optional<int> Hunt(Target& target, const Mapping<LastInput>& last_input);

}  // namespace confute::internal

// Implements --hunt: libFuzzer runs in a child process, and this one diagnoses what it finds.
//
// A hunt has one round, with one child. With --keep_going a failed check is unwound and costs no
// restart, but a crash starts a new round on the same corpus. All failures are triaged at the end.
#pragma once

#include <optional>

#include "engine/flags/target.h"
#include "engine/fuzz/last_input.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// Throws Error for bad arguments, since libFuzzer would pass over some of them.
void CheckHuntArguments(const Flags& flags);

// Returns nothing in the child, which is to go on into libFuzzer with the target's arguments. In
// the parent it returns the exit code. `last_input` must be shared between the two.
std::optional<int> Hunt(Target& target, const Mapping<LastInput>& last_input);

}  // namespace confute::internal

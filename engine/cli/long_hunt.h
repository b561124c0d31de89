// --hunt --keep_going: fuzzes past failures until the time is up, and then triages them.
//
// A failed check is unwound and costs no restart. After a crash a new process is forked, which
// goes on from the same corpus.
#pragma once

#include <optional>

#include "engine/flags/target.h"
#include "engine/fuzz/last_input.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// As Hunt: returns nothing in each child, and the exit code in the parent.
std::optional<int> HuntPastFailures(Target& target, const Mapping<LastInput>& last_input);

}  // namespace confute::internal

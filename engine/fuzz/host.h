// Finds out which fuzzing engine this program runs under.
#pragma once

namespace confute::internal {

bool HasLibFuzzer();

// Whether another process fuzzes this one and times its runs, as AFL++ and honggfuzz do.
bool IsDrivenFromOutside();

}  // namespace confute::internal

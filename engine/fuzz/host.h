// Finds out which fuzzing engine this program runs under.
#pragma once

namespace confute::internal {

bool HasLibFuzzer();

// Whether the engine throws away what a crashing run prints, as AFL++ and honggfuzz do.
bool IsLogDiscarded();

}  // namespace confute::internal

// Handles one step of libFuzzer's -minimize_crash. That asks the mutator for a shorter input that
// still crashes, and stops for good if the crash is a different one.
#pragma once

#include <string>

#include "engine/flags/target.h"

namespace confute::internal {

bool IsMinimizeStep(const Flags& flags);

// Returns the shrunk form of the step's input if that has fewer bytes, or else an empty string.
std::string ShrinkForMinimizeStep(const Target& target);

}  // namespace confute::internal

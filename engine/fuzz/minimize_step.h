// One step of libFuzzer's -minimize_crash, which wants the mutator to find a shorter input that
// still crashes, and gives up for good if the crash is another one.
#pragma once

#include <string>

#include "engine/flags/target.h"

namespace confute::internal {

bool IsMinimizeStep(const Flags& flags);

// The shrunk form of the step's input if that takes fewer bytes, or else nothing.
std::string ShrinkForMinimizeStep(const Target& target);

}  // namespace confute::internal

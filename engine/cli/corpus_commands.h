// The commands --export, --import and --reduce. Each returns its exit code, or throws Error.
#pragma once

#include "engine/flags/target.h"

namespace confute::internal {

int ExportCommand(const Target& target);
int ImportCommand(const Target& target);
int ReduceCommand(const Target& target);

}  // namespace confute::internal

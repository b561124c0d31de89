// Runs a program within its limits, in a process that does nothing else: see Launcher.
#pragma once

#include "engine/stress/launch.h"

namespace confute::internal {

// Returns once the program and its process group are dead, which is at once if `client` hangs up.
// `child_signals` is a signalfd for SIGCHLD.
Completion RunChild(const Launch& launch, int child_signals, int client);

}  // namespace confute::internal

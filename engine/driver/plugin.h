// Start-up: runs a command of ours and exits, or readies the process for libFuzzer.
#pragma once

#include "engine/driver/fuzz_session.h"

namespace confute::internal {

// Takes our flags out of the arguments. The session lives as long as the process.
FuzzSession& StartPlugin(int& argc, char**& argv);

}  // namespace confute::internal

// Start-up: runs a command of ours and exits, or readies the process for libFuzzer.
#pragma once

#include "engine/features/adopted/harness.h"
#include "engine/fuzz/fuzz_session.h"

namespace confute::internal {

// Takes our flags out of the arguments. The session lives as long as the process.
// With a harness, that is the property.
FuzzSession& StartPlugin(int& argc, char**& argv, const Harness* harness = nullptr);

}  // namespace confute::internal

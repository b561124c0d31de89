// Asks ASan or the processor about a memory access that failed.
#pragma once

#include <csignal>

#include "engine/failure/failure.h"

namespace confute::internal {

// Call it while ASan holds an error. It takes no lock, and allocates nothing.
void DescribeAddressError(RawFailure& failure);

// Call it in the handler of SIGSEGV or SIGBUS.
BadAccess DescribeFault(const siginfo_t& info, const ucontext_t& context);

// Adds the global variable that was missed, if any. It would deadlock while ASan holds an error.
BadAccess WithGlobal(BadAccess access);

}  // namespace confute::internal

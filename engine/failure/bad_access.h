// Asks ASan or the processor about a memory access that failed.
#pragma once

#include <csignal>

#include "engine/failure/failure.h"

namespace confute::internal {

// Call it during a report of ASan's. It takes no lock, and allocates nothing.
void DescribeAddressError(RawFailure& failure);

// Call it in the handler of SIGSEGV or SIGBUS.
BadAccess DescribeFault(const siginfo_t& info, const ucontext_t& context);

// Adds the global variable nearest to the access, if any. It would deadlock during a report of
// ASan's.
BadAccess WithGlobal(BadAccess access);

}  // namespace confute::internal

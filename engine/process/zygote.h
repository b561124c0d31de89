// Forks this program as it was before any of its code had run.
//
// fork copies only the calling thread, so a copy of a program that has started a thread pool would
// wait for that pool for ever. A copy of the zygote runs the static constructors and main itself,
// and so starts threads of its own. Unlike a new exec it has all code and constants at the same
// addresses, so that pointers to those can be shared with it.
#pragma once

#include <sys/types.h>

#include <array>

namespace confute::internal {

using PassedDescriptors = std::array<int, 3>;

// Runs first in the new process, before the C++ libraries are initialized. When it returns, the
// program starts.
using ZygoteEntry = void (*)(const PassedDescriptors& descriptors);

// Returns a child of this process that dies with it, and whose standard streams go to /dev/null.
// Throws Error on failure.
pid_t ForkFromZygote(ZygoteEntry entry, const PassedDescriptors& descriptors);

// Returns zero unless the zygote is a child of this process.
pid_t ZygotePid();

// Ends the zygote once no more forks are needed. This also happens at exit.
void EndZygote();

}  // namespace confute::internal

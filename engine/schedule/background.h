// Threads that last as long as the process.
#pragma once

namespace confute::internal {

// The thread takes only the signals that it causes itself. libFuzzer ignores its timer on any
// thread but its own, so one that took it would hide a timeout.
void StartBackgroundThread(void* (*run)(void* argument), void* argument);

// Whether the process may have any thread besides these and the property's own.
bool MayHaveOtherThreads();

}  // namespace confute::internal

// Starts Confute's own long-lived threads, and counts the other threads of the process.
#pragma once

#include <csignal>
#include <cstddef>

namespace confute::internal {

// The signals by which a thread crashes.
inline constexpr int kFaultSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

// The signal with which Confute interrupts one thread.
inline constexpr int kThreadSignal = SIGURG;

// Returns zero or an errno. The thread blocks all signals but kThreadSignal and those that it
// causes itself, since signals sent to the process are meant for the code under test.
[[nodiscard]] int StartBackgroundThread(void* (*run)(void* argument), void* argument);

// Set while Confute starts a thread for itself, which a THREADS program must not schedule.
inline constinit thread_local bool is_starting_own_thread = false;

// Must run before any constructor. Threads that exist by then are an emulator's, such as QEMU's,
// which it starts again after a fork.
void CountEmulatorThreads();

// Counts all but those, the background threads and the caller. Returns zero if /proc is missing.
size_t CountOtherThreads();

}  // namespace confute::internal

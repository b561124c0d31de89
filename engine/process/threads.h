// Confute's own long-lived threads, and whether the process has any others.
#pragma once

#include <csignal>
#include <cstddef>

namespace confute::internal {

// The signals by which a thread crashes.
inline constexpr int kFaultSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

// For Confute to interrupt one thread.
inline constexpr int kThreadSignal = SIGURG;

// Returns zero or an errno. The thread takes only that signal and those that it causes, since those
// that are sent to the process are meant for the code under test.
[[nodiscard]] int StartBackgroundThread(void* (*run)(void* argument), void* argument);

// The threads besides these and the caller. Zero if the system does not say.
size_t CountOtherThreads();

}  // namespace confute::internal

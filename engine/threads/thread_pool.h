// A pool of real threads, of which only one runs at a time. Thread 0 is the caller's own, and the
// others are reused from case to case.
#pragma once

#include <cstddef>

namespace confute::internal {

// Makes sure that threads 1 to count - 1 exist. Each calls `run` when it is switched to, and then
// switches to the thread that `run` returns.
void PrepareThreads(size_t count, size_t (*run)(size_t thread));

// Wakes thread `to`, and blocks the caller, `from`, until some thread switches back to it.
void SwitchThread(size_t from, size_t to);

}  // namespace confute::internal

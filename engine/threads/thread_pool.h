// Real threads, of which only the one that holds the baton runs. Thread 0 is the caller's own, and
// the others are kept from case to case.
#pragma once

#include <cstddef>

namespace confute::internal {

// Makes sure that threads 1 to count - 1 exist. Each calls `run` when it is handed the baton, and
// then hands it to the thread that `run` returns.
void PrepareThreads(size_t count, size_t (*run)(size_t thread));

// Returns when the baton has come back.
void SwitchThread(size_t from, size_t to);

}  // namespace confute::internal

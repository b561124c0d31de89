// Brings failures from the processes that a property forks to the process that runs the property.
#pragma once

#include <cstddef>

#include "engine/failure/failure.h"

namespace confute::internal {

// Call it before any code that may fork, fixtures included. It forgets all earlier failures.
void WatchChildren();

// Whether this process was forked by a running case.
bool IsChildOfCase();

// Passes a failure of this process to the one that runs the cases, if that is another. A failed
// check or a sanitizer's report fails the case. A crash does not, since a death test expects one.
void SendToParent(const RawFailure& failure);

struct ChildResults {
  const RawFailure* failure = nullptr;      // Valid until the next case.
  const char* unverified_reason = nullptr;  // Why a child may have failed unnoticed.
};

// Call it at the end of a case. It gives the children that the case forked a moment to end.
ChildResults CollectChildren();

// The threads of a worker, and the processes below its fork server, which adopts all orphans.
struct TaskCounts {
  size_t threads = 0;
  size_t processes = 0;
};
TaskCounts CountTasks();

// Gives the threads and processes beyond `before` a moment to end, and returns a reason if some do
// not. Unlike CollectChildren it sees a child that closed its descriptors, but it reads /proc and
// is too slow for fuzzing.
const char* AwaitTasksOfCase(const TaskCounts& before);

}  // namespace confute::internal

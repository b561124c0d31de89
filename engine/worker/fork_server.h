// The process that forks a worker, and another whenever that one ends.
//
// Workers fork from this small and unchanging process because the runner's own heap grows, and
// every fork and leak check would pay for it.
#pragma once

#include <confute/internal/property.h>
#include <sys/types.h>

#include <optional>
#include <string_view>

#include "engine/support/mapping.h"
#include "engine/worker/worker_memory.h"

namespace confute::internal {

// Returns the server's process id, or throws Error. If `memory->property` has a `restart_point`,
// each worker runs the program from its start to that point, and `memory` must be shared through a
// file.
pid_t StartForkServer(const Mapping<WorkerMemory>& memory, int requests, int replies);

// In such a worker, returns the restart point that it must reach.
std::optional<std::string_view> AwaitedRestartPoint();

// Makes the fixtures of a property that is about to be tested, and gives it `point` as its
// `restart_point` if the process then has threads. `point` must differ between all calls in the
// program. In a worker that was restarted for this point, it never returns.
Property SetUpForWorkers(Property property, const char* point);

}  // namespace confute::internal

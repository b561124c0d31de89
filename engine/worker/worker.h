// The process that runs cases for a runner, one after another, until one of them ends it.
#pragma once

#include <confute/internal/property.h>

#include <csignal>

#include "engine/worker/worker_memory.h"

namespace confute::internal {

// Asks a worker to record where it is, and end. Unlike SIGALRM, it means nothing to the code under
// test.
inline int StopSignal() { return SIGRTMAX - 3; }

struct WorkerSetup {
  WorkerMemory* memory = nullptr;
  int requests = -1;  // Descriptors.
  int replies = -1;
};

// How many of RunMemory::counters a run with these options fills.
size_t CountCounters(const RunOptions& options);

// Ends the process if the runner is gone.
void SendMessage(int fd, Message message);

// Prepares this process, and all that it forks, to be a worker.
void InstallWorkerHooks(WorkerMemory& memory);

[[noreturn]] void RunWorker(const Property& property, const WorkerSetup& setup);

}  // namespace confute::internal

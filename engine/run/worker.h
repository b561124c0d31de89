// The process that runs attempts, one after another, until one of them ends it.
#pragma once

#include <confute/internal/property.h>

#include <csignal>

#include "engine/run/workbench.h"

namespace confute::internal {

// Asks a worker to record where it is, and end.
inline constexpr int kStopSignal = SIGALRM;

struct WorkerSetup {
  Property property;
  MemoryLimits limits;
  Workbench* bench;
  int requests;  // Descriptors.
  int replies;
};

// Forks a worker, and another whenever it ends. Workers fork from this small and unchanging
// process because the runner's own heap grows, and every fork and leak check would pay for it.
[[noreturn]] void ServeForks(const WorkerSetup& setup, pid_t runner);

}  // namespace confute::internal

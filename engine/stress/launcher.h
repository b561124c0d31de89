// Runs other programs through a small server process, which has its own session.
//
// However the client dies, the server lives long enough to kill what it started. Being small, it
// also keeps memory figures accurate, since Linux counts a parent's pages in a child's peak.
#pragma once

#include <sys/types.h>

#include "engine/stress/launch.h"
#include "engine/support/files.h"

namespace confute::internal {

// Construct it while this process is small and has one thread. Its methods throw Error.
class Launcher {
 public:
  Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  // No shell is used, and no process is left when it returns.
  Completion Run(const Launch& launch);

 private:
  Descriptor socket_;
  pid_t server_ = 0;
};

}  // namespace confute::internal

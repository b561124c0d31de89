// Runs other programs through a keeper: a small process in a session of its own.
//
// The keeper outlives its client, however that dies, for just long enough to kill what it started.
// It also keeps memory figures true, since Linux counts a parent's pages in a child's peak.
#pragma once

#include <sys/types.h>

#include "engine/stress/launch.h"
#include "engine/support/files.h"

namespace confute::internal {

// Make one while this process is small and has one thread. Both methods throw Error.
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

// Tells a deadlocked thread from one that is only slow. It never allocates.
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include <chrono>

namespace confute::internal {

class StallWatch {
 public:
  // Watches the calling thread.
  StallWatch();

  // Whether the thread waits with no time limit, and has not run since the last call.
  bool IsStalled();

 private:
  pthread_t thread_;
  pid_t task_;
  std::chrono::nanoseconds time_run_{};
};

}  // namespace confute::internal

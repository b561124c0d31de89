#include "engine/threads/thread_pool.h"

#include <confute/internal/property.h>
#include <confute/internal/threads.h>
#include <pthread.h>
#include <semaphore.h>

#include <cerrno>

#include "engine/process/threads.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

struct alignas(64) Wakeup {
  sem_t semaphore;
};

struct Pool {
  Wakeup wakeups[kMaxThreads] = {};
  size_t size = 0;  // Includes the caller's thread. It is 0 before the first schedule.
  size_t (*run)(size_t thread) = nullptr;
};
constinit Pool pool;

// Tries again if a signal interrupts the wait.
void WaitForTurn(size_t thread) {
  while (sem_wait(&pool.wakeups[thread].semaphore) != 0) {
  }
}

void* ServeInPool(void* argument) {
  const auto self = reinterpret_cast<size_t>(argument);
  UseOwnSignalStack();
  WaitForTurn(self);
  while (true) SwitchThread(self, pool.run(self));
}

// Also called in a child of fork, which has none of its parent's threads.
void ResetPool() {
  pool.size = 1;
  for (Wakeup& wakeup : pool.wakeups) sem_init(&wakeup.semaphore, /*pshared=*/0, /*value=*/0);
}

}  // namespace

void PrepareThreads(size_t count, size_t (*run)(size_t thread)) {
  pool.run = run;
  if (pool.size == 0) {
    pthread_atfork(nullptr, nullptr, ResetPool);
    ResetPool();
  }
  for (; pool.size < count; ++pool.size) {
    if (const int error = StartBackgroundThread(ServeInPool, reinterpret_cast<void*>(pool.size)))
      ReportMisuse(SystemError("could not start a thread", error).what());
  }
}

void SwitchThread(size_t from, size_t to) {
  const int error = errno;  // The thread may be about to read errno after a failed call.
  sem_post(&pool.wakeups[to].semaphore);
  WaitForTurn(from);
  errno = error;
}

}  // namespace confute::internal

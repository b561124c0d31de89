#include "engine/threads/thread_pool.h"

#include <confute/internal/property.h>
#include <confute/internal/threads.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "engine/process/threads.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

class alignas(64) Semaphore {
 public:
  void Give() {
    if (state_.exchange(kFull, std::memory_order_release) == kAsleep) Futex(FUTEX_WAKE_PRIVATE, 1);
  }

  void Take() {
    uint32_t state = kEmpty;
    if (state_.compare_exchange_strong(state, kAsleep, std::memory_order_acquire)) {
      while (state_.load(std::memory_order_acquire) != kFull) Futex(FUTEX_WAIT_PRIVATE, kAsleep);
    }
    Clear();
  }

  void Clear() { state_.store(kEmpty, std::memory_order_relaxed); }

 private:
  enum State : uint32_t { kEmpty, kAsleep, kFull };

  void Futex(int operation, uint32_t value) {
    syscall(SYS_futex, &state_, operation, value, nullptr, nullptr, 0);
  }

  std::atomic<uint32_t> state_ = kEmpty;
};

struct Pool {
  Semaphore wakeups[kMaxThreads];
  size_t size = 0;  // Counting the caller's thread, once there has been one.
  size_t (*run)(size_t thread) = nullptr;
};
constinit Pool pool;

void* ServeInPool(void* argument) {
  const auto self = reinterpret_cast<size_t>(argument);
  UseOwnSignalStack();
  pool.wakeups[self].Take();
  while (true) SwitchThread(self, pool.run(self));
}

// A child of fork has none of its parent's threads.
void ResetPool() {
  pool.size = 1;
  for (Semaphore& wakeup : pool.wakeups) wakeup.Clear();
}

}  // namespace

void PrepareThreads(size_t count, size_t (*run)(size_t thread)) {
  pool.run = run;
  if (pool.size == 0) {
    pthread_atfork(nullptr, nullptr, ResetPool);
    pool.size = 1;
  }
  for (; pool.size < count; ++pool.size) {
    if (const int error = StartBackgroundThread(ServeInPool, reinterpret_cast<void*>(pool.size)))
      ReportMisuse(SystemError("could not start a thread", error).what());
  }
}

void SwitchThread(size_t from, size_t to) {
  const int error = errno;  // The thread may be between a failed call and its look at errno.
  pool.wakeups[to].Give();
  pool.wakeups[from].Take();
  errno = error;
}

}  // namespace confute::internal

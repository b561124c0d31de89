// Runs calls on real threads, all at once.
#include <confute/internal/scheduler.h>
#include <confute/internal/threads.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "engine/process/stall_watch.h"
#include "engine/process/threads.h"
#include "engine/run/races.h"
#include "engine/support/format.h"
#include "engine/support/random.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

// Releases threads within nanoseconds of each other, which waking them from sleep cannot do. Its
// atomics are relaxed, so that ThreadSanitizer sees no order between the threads.
class SpinBarrier {
 public:
  void Reset(size_t threads) { missing_.store(threads, std::memory_order_relaxed); }

  void ArriveAndWait() {
    missing_.fetch_sub(1, std::memory_order_relaxed);
    for (int spins = 0; missing_.load(std::memory_order_relaxed) != 0; ++spins) {
      if (spins > kSpinsBeforeYielding) sched_yield();
    }
  }

 private:
  static constexpr int kSpinsBeforeYielding = 2000;

  alignas(64) std::atomic<size_t> missing_ = 0;
};

// Spreads threads over the cores, because the kernel tends to wake them all on one, where they
// cannot race. A thread is moved but not pinned, since threads that it starts would inherit the
// pinning.
class Cores {
 public:
  Cores() {
    if (sched_getaffinity(0, sizeof(allowed_), &allowed_) != 0) return;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed_)) cores_.push_back(core);
    }
    // Starting from the present core spreads parallel jobs over the machine.
    std::rotate(cores_.begin(), std::find(cores_.begin(), cores_.end(), sched_getcpu()),
                cores_.end());
  }

  void MoveToCoreOf(size_t thread) const {
    if (cores_.empty()) return;
    const int core = cores_[thread % cores_.size()];
    if (core == sched_getcpu()) return;
    cpu_set_t only{};
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof(only), &only);
    sched_setaffinity(0, sizeof(allowed_), &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  std::vector<int> cores_;
};

void BusyWait(uint64_t iterations) {
  for (uint64_t i = 0; i < iterations; ++i) asm volatile("");
}

// Threads are reused between runs, because ASan keeps a record of every thread ever started.
class FreePool {
 public:
  // A forked child has none of its parent's threads, and so starts a pool of its own.
  static FreePool& OfThisProcess() {
    static FreePool* pool = nullptr;
    if (pool == nullptr || pool->process_ != getpid()) pool = new FreePool(pool);
    return *pool;
  }

  void Run(ThreadWork& work) {
    const size_t count = work.ThreadCount();
    is_starting_own_thread = true;
    for (; started_ < count; ++started_) std::thread(&FreePool::Serve, this, started_).detach();
    is_starting_own_thread = false;
    barrier_.Reset(count);
    std::unique_lock lock(mutex_);
    ++round_;
    for (size_t thread = 0; thread < count; ++thread) {
      slots_[thread].work = &work;
      slots_[thread].has_work.notify_one();
    }
    busy_ = count;
    int stalled_polls = 0;
    while (!is_done_.wait_for(lock, kPollInterval, [&] { return busy_ == 0; })) {
      stalled_polls = AreAllStalled() ? stalled_polls + 1 : 0;
      if (stalled_polls == kPollsToDeadlock) FailAsStalled();
    }
  }

 private:
  // A race needs two calls to meet within a few instructions, so each thread starts after a random
  // delay of up to this many iterations.
  static constexpr uint64_t kMaxOffset = 2047;
  // The threads may be waiting for a thread outside the pool, so give that one time to answer.
  static constexpr std::chrono::milliseconds kPollInterval{100};
  static constexpr int kPollsToDeadlock = 10;

  struct Slot {
    std::condition_variable has_work;
    ThreadWork* work = nullptr;
    std::optional<StallWatch> watch;
  };

  explicit FreePool(FreePool* inherited) : inherited_(inherited) {}

  [[noreturn]] void Serve(size_t thread) {
    Slot& slot = slots_[thread];
    std::unique_lock lock(mutex_);
    slot.watch.emplace();
    while (true) {
      slot.has_work.wait(lock, [&] { return slot.work != nullptr; });
      lock.unlock();
      RunCalls(*slot.work, thread);
      lock.lock();
      slot.work = nullptr;
      if (--busy_ == 0) is_done_.notify_one();
    }
  }

  void RunCalls(ThreadWork& work, size_t thread) {
    const size_t calls = work.CallCount(thread);
    const uint64_t offset = Random(Combine(round_, thread)).SmallUpTo(kMaxOffset);
    cores_.MoveToCoreOf(thread);
    barrier_.ArriveAndWait();
    BusyWait(offset);
    for (size_t call = 0; call < calls; ++call) {
      work.Begin(thread, call);
      work.Call(thread, call);
      work.End(thread, call);
    }
  }

  // Polls every thread, without stopping early, since each watch compares with its last poll.
  bool AreAllStalled() {
    return std::count_if(slots_.begin(), slots_.end(), [](Slot& slot) {
             return slot.work != nullptr && !(slot.watch && slot.watch->IsStalled());
           }) == 0;
  }

  [[noreturn]] void FailAsStalled() const {
    FailIfRaced();
    std::string details;
    for (size_t thread = 0; thread < slots_.size(); ++thread) {
      if (slots_[thread].work == nullptr) continue;
      details += Format("\nthread {} has waited for a second, with no time limit", thread);
    }
    FailAsStuck(FailureKind::kDeadlock, "free", details);
  }

  [[maybe_unused]] FreePool* inherited_;  // Keeps the parent's pool from being reported as a leak.
  pid_t process_ = getpid();
  size_t started_ = 0;
  uint64_t round_ = 0;
  size_t busy_ = 0;
  std::mutex mutex_;
  std::condition_variable is_done_;
  std::array<Slot, kMaxThreads> slots_;
  Cores cores_;
  SpinBarrier barrier_;
};

}  // namespace

void RunFreely(ThreadWork& work) {
  // Free threads could not wake those that a THREADS program has under the scheduler.
  if (this_scheduler != nullptr) return RunScheduled(work, {});
  FreePool::OfThisProcess().Run(work);
  FailIfRaced();  // Reports a data race before any check that it makes fail.
}

}  // namespace confute::internal

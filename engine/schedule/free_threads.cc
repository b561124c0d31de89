// Runs calls on real threads, all at once.
#include <confute/internal/threads.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/support/random.h"

namespace confute::internal {
namespace {

// Lets threads go within nanoseconds of each other, which waking them cannot. It is relaxed, so
// that ThreadSanitizer sees no order between them.
class StartingLine {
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

void Dawdle(uint64_t turns) {
  for (uint64_t turn = 0; turn < turns; ++turn) asm volatile("");
}

// The threads outlive a run, because ASan keeps a record of every thread that there ever was.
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
    for (; started_ < count; ++started_) std::thread(&FreePool::Serve, this, started_).detach();
    line_.Reset(count);
    std::unique_lock lock(mutex_);
    ++round_;
    for (size_t thread = 0; thread < count; ++thread) {
      seats_[thread].work = &work;
      seats_[thread].has_work.notify_one();
    }
    busy_ = count;
    is_done_.wait(lock, [&] { return busy_ == 0; });
  }

 private:
  // A race needs two calls to meet within a few instructions, and which offset does it is unknown.
  static constexpr uint64_t kMaxOffset = 2047;

  struct Seat {
    std::condition_variable has_work;
    ThreadWork* work = nullptr;
  };

  explicit FreePool(FreePool* inherited) : inherited_(inherited) {}

  [[noreturn]] void Serve(size_t thread) {
    Seat& seat = seats_[thread];
    std::unique_lock lock(mutex_);
    while (true) {
      seat.has_work.wait(lock, [&] { return seat.work != nullptr; });
      lock.unlock();
      Race(*seat.work, thread);
      lock.lock();
      seat.work = nullptr;
      if (--busy_ == 0) is_done_.notify_one();
    }
  }

  void Race(ThreadWork& work, size_t thread) {
    const size_t calls = work.CallCount(thread);
    const uint64_t offset = Random(Combine(round_, thread)).SmallUpTo(kMaxOffset);
    line_.ArriveAndWait();
    Dawdle(offset);
    for (size_t call = 0; call < calls; ++call) {
      work.Begin(thread, call);
      work.Call(thread, call);
      work.End(thread, call);
    }
  }

  [[maybe_unused]] FreePool* inherited_;  // Or it would be reported as a leak.
  pid_t process_ = getpid();
  size_t started_ = 0;
  uint64_t round_ = 0;
  size_t busy_ = 0;
  std::mutex mutex_;
  std::condition_variable is_done_;
  std::array<Seat, kMaxThreads> seats_;
  StartingLine line_;
};

}  // namespace

void RunFreely(ThreadWork& work) { FreePool::OfThisProcess().Run(work); }

}  // namespace confute::internal

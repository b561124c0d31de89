// Standard C++ with nothing of Confute's in it, built with THREADS.

#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <stdexcept>
#include <thread>

#include "thread_work.h"

using namespace std::chrono_literals;

namespace {

// Under THREADS, the schedule of the case makes the switches.
const Schedule kNoSwitches;

[[gnu::noinline]] void Increment(int& count) { ++count; }  // [count]

// Two threads count twice each, through `guarded`.
template <class Guarded>
void Count(Guarded guarded) {
  int count = 0;
  const auto add = [&] { guarded([&] { Increment(count); }); };
  RunEach(kNoSwitches, 2, add, add);
  CONFUTE_CHECK_EQ(count, 4);
}

template <class Lock>
void CountUnder() {
  typename Lock::mutex_type mutex;
  Count([&](auto add) {
    const Lock lock(mutex);
    add();
  });
}

}  // namespace

// Races.

CONFUTE_PROPERTY(PlainRace, ()) {
  Count([](auto add) { add(); });
}

CONFUTE_PROPERTY(AtomicRace, ()) {
  std::atomic<int> count = 0;
  const auto add = [&] { count = count + 1; };  // [atomic]
  Run(kNoSwitches, add, add);
  CONFUTE_CHECK_EQ(count.load(), 2);
}

CONFUTE_PROPERTY(WriteUnderReadLock, ()) { CountUnder<std::shared_lock<std::shared_mutex>>(); }

// Needs three preemptions, each at its own place.
CONFUTE_PROPERTY(Zigzag, ()) {
  std::atomic<int> left = 0;
  std::atomic<int> right = 0;
  int seen_by_left = 0;
  int seen_by_right = 0;
  Run(
      kNoSwitches,
      [&] {
        left = 1;
        seen_by_left = right;
        left = 2;
        left = 3;
      },
      [&] {
        right = left == 1 ? 1 : 0;
        seen_by_right = left;
        right = 2;
      });
  CONFUTE_CHECK(seen_by_left != 1 || seen_by_right != 2);
}

CONFUTE_PROPERTY(CheckInCall, ()) {
  std::atomic<bool> is_busy = false;
  Run(
      kNoSwitches, [&] { CONFUTE_CHECK(!is_busy); },  // [check in call]
      [&] {
        is_busy = true;
        is_busy = false;
      });
}

CONFUTE_PROPERTY(ThrowInCall, ()) {
  std::atomic<bool> is_busy = false;
  Run(
      kNoSwitches,
      [&] {
        if (is_busy) throw std::logic_error("busy");  // [throw in call]
      },
      [&] {
        is_busy = true;
        is_busy = false;
      });
}

// The initializer runs in the first case only, and must not move the points after it.
CONFUTE_PROPERTY(RaceAfterStatic, ()) {
  Count([](auto add) {
    static const std::vector<int> kTable = [] {
      std::vector<int> table;
      while (table.size() < 50) table.push_back(1);
      return table;
    }();
    add();
  });
}

// Correct code.

CONFUTE_PROPERTY(Mutex, ()) { CountUnder<std::unique_lock<std::mutex>>(); }
CONFUTE_PROPERTY(SharedMutex, ()) { CountUnder<std::unique_lock<std::shared_mutex>>(); }

CONFUTE_PROPERTY(RecursiveMutex, ()) {
  std::recursive_mutex mutex;
  Count([&](auto add) {
    const std::lock_guard outer(mutex);
    { const std::lock_guard inner(mutex); }
    add();
  });
}

CONFUTE_PROPERTY(TimedMutex, ()) {
  std::timed_mutex mutex;
  Count([&](auto add) {
    while (!mutex.try_lock_for(1h)) {
    }
    add();
    mutex.unlock();
  });
}

CONFUTE_PROPERTY(ScopedLock, ()) {
  std::mutex a;
  std::mutex b;
  Run(
      kNoSwitches, [&] { const std::scoped_lock lock(a, b); },
      [&] { const std::scoped_lock lock(b, a); });
}

CONFUTE_PROPERTY(SpinLock, ()) {
  std::atomic_flag is_locked;
  Count([&](auto add) {
    while (is_locked.test_and_set()) {
    }
    add();
    is_locked.clear();
  });
}

CONFUTE_PROPERTY(TicketLock, ()) {
  std::atomic<int> next = 0;
  std::atomic<int> serving = 0;
  std::atomic<int> spins = 0;
  Count([&](auto add) {
    for (const int ticket = next++; serving != ticket; ++spins) std::this_thread::yield();
    add();
    ++serving;
  });
}

CONFUTE_PROPERTY(CompareExchange, ()) {
  std::atomic<uint8_t> count = 0;
  const auto add = [&] {
    for (uint8_t old = count; !count.compare_exchange_weak(old, old + 1);) {
    }
  };
  Run(kNoSwitches, add, add, add);
  CONFUTE_CHECK_EQ(count.load(), 3);
}

// One release only: used as a lock, the semaphore of libstdc++ 12 can sleep while it is free.
CONFUTE_PROPERTY(Semaphore, ()) {
  std::binary_semaphore semaphore(0);
  int gift = 0;
  Run(
      kNoSwitches,
      [&] {
        semaphore.acquire();
        CONFUTE_CHECK_EQ(gift, 1);
      },
      [&] {
        gift = 1;
        semaphore.release();
      });
}

CONFUTE_PROPERTY(PosixSemaphore, ()) {
  sem_t semaphore;
  sem_init(&semaphore, 0, 1);
  Count([&](auto add) {
    sem_wait(&semaphore);
    add();
    sem_post(&semaphore);
  });
}

CONFUTE_PROPERTY(Once, ()) {
  std::once_flag flag;
  int count = 0;
  const auto use = [&] {
    std::call_once(flag, [&] { ++count; });
    CONFUTE_CHECK_EQ(count, 1);
  };
  Run(kNoSwitches, use, use);
}

CONFUTE_PROPERTY(Condition, ()) {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_ready = false;
  const auto wait = [&] {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return is_ready; });
  };
  Run(kNoSwitches, wait, wait, [&] {
    const std::lock_guard lock(mutex);
    is_ready = true;
    changed.notify_all();
  });
}

CONFUTE_PROPERTY(LatchAndFuture, ()) {
  std::latch latch(2);
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  Run(
      kNoSwitches,
      [&] {
        latch.arrive_and_wait();
        CONFUTE_CHECK_EQ(future.get(), 7);
      },
      [&] {
        latch.arrive_and_wait();
        promise.set_value(7);
      });
}

CONFUTE_PROPERTY(HoursPass, ()) {
  std::mutex mutex;
  std::condition_variable never;
  Run(
      kNoSwitches,
      [&] {
        const auto start = std::chrono::steady_clock::now();
        std::unique_lock lock(mutex);
        CONFUTE_CHECK(!never.wait_for(lock, 2h, [] { return false; }));
        CONFUTE_CHECK(std::chrono::steady_clock::now() - start >= 2h);
      },
      [] { std::this_thread::sleep_for(1h); });
}

CONFUTE_PROPERTY(ThreadLocal, ()) {
  thread_local int own = 0;
  std::atomic<int> shared = 0;
  const auto keep = [&](int value) {
    own = errno = value;
    ++shared;
    CONFUTE_CHECK(own == value && errno == value);
  };
  Run(
      kNoSwitches, [&] { keep(1); }, [&] { keep(2); });
}

CONFUTE_PROPERTY(SharesWithStartedThread, ()) {
  std::mutex mutex;
  std::latch is_locked(1);
  const std::jthread started([&] {
    const std::lock_guard lock(mutex);
    is_locked.count_down();
    std::this_thread::sleep_for(1ms);
  });
  is_locked.wait();
  Run(kNoSwitches, [&] { const std::lock_guard lock(mutex); });
}

CONFUTE_PROPERTY(Forks, ()) {
  CountUnder<std::unique_lock<std::mutex>>();
  const pid_t child = fork();
  if (child == 0) {
    CountUnder<std::unique_lock<std::mutex>>();
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CONFUTE_CHECK_EQ(status, 0);
}

// Threads that get stuck.

CONFUTE_PROPERTY(LockOrder, ()) {
  std::mutex a;
  std::mutex b;
  Run(
      kNoSwitches,
      [&] {
        const std::lock_guard first(a);
        const std::lock_guard second(b);  // [a then b]
      },
      [&] {
        const std::lock_guard first(b);
        const std::lock_guard second(a);  // [b then a]
      });
}

CONFUTE_PROPERTY(LeftLocked, ()) {
  std::mutex mutex;
  mutex.lock();
  Run(kNoSwitches, [&] { mutex.lock(); });
}

CONFUTE_PROPERTY(LostWakeUp, ()) {
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> is_ready = false;
  Run(
      kNoSwitches,
      [&] {
        std::unique_lock lock(mutex);
        while (!is_ready) changed.wait(lock);  // [lost wake-up]
      },
      [&] {
        is_ready = true;
        changed.notify_one();
      });
}

CONFUTE_PROPERTY(AfterYou, ()) {
  std::atomic<bool> wants[2] = {false, false};
  const auto enter = [&](int self) {
    wants[self] = true;
    while (wants[1 - self]) std::this_thread::yield();  // [after you]
    wants[self] = false;
  };
  Run(
      kNoSwitches, [&] { enter(0); }, [&] { enter(1); });
}

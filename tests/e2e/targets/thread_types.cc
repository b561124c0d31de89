// The types of <confute/threads.h>, built with sanitizers and without THREADS.

#include <confute/threads.h>

#include <chrono>
#include <memory>
#include <thread>

#include "thread_work.h"

using namespace std::chrono_literals;

#define SCHEDULED(name) \
  CONFUTE_PROPERTY(name, (const Schedule& schedule), With<"schedule">(Schedules()))

namespace {

template <class Lock>
void CountUnder(const Schedule& schedule) {
  typename Lock::mutex_type mutex;
  int count = 0;
  const auto add = [&] {
    const Lock lock(mutex);  // [lock]
    const int old = count;
    confute::Yield();  // [yield]
    count = old + 1;
  };
  Run(schedule, add, add);
  CONFUTE_CHECK_EQ(count, 2);
}

// Passes a number there and back, in each way that a thread can wait.
class Exchange {
 public:
  void Ask() {
    std::unique_lock lock(mutex_);
    question_ = 1;
    changed_.notify_one();
    while (!changed_.wait_for(lock, 1h, [&] { return question_ == 2; })) {
    }
    answer_.wait(0);
    CONFUTE_CHECK_EQ(answer_.load(), 3);
  }

  void Answer() {
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return question_ == 1; });
      question_ = 2;
    }
    changed_.notify_all();
    answer_ += 3;
    answer_.notify_one();
  }

 private:
  confute::Mutex mutex_;
  confute::ConditionVariable changed_;
  int question_ = 0;
  confute::Atomic<int> answer_ = 0;
};

}  // namespace

SCHEDULED(Mutex) { CountUnder<std::unique_lock<confute::Mutex>>(schedule); }
SCHEDULED(SharedMutex) { CountUnder<std::unique_lock<confute::SharedMutex>>(schedule); }
SCHEDULED(WriteUnderReadLock) { CountUnder<std::shared_lock<confute::SharedMutex>>(schedule); }
SCHEDULED(StandardMutex) { CountUnder<std::unique_lock<std::mutex>>(schedule); }

SCHEDULED(Waits) {
  Exchange exchange;
  Run(
      schedule, [&] { exchange.Ask(); }, [&] { exchange.Answer(); });
}

CONFUTE_PROPERTY(Unscheduled, ()) {
  Exchange exchange;
  const std::jthread other([&] { exchange.Answer(); });
  exchange.Ask();
}

SCHEDULED(SpinLock) {
  confute::Atomic<bool> is_locked = false;
  const auto use = [&] {
    while (is_locked.exchange(true)) {
    }
    is_locked = false;
  };
  Run(schedule, use, use);
}

SCHEDULED(UseAfterFree) {
  confute::Atomic<int*> shared = new int(1);
  Run(
      schedule,
      [&] {
        const int* value = shared;
        confute::Yield();
        if (value != nullptr) CONFUTE_CHECK(*value == 1);  // [use after free]
      },
      [&] { delete shared.exchange(nullptr); });
}

// Its workers are forked from a process that already has a pool.
SCHEDULED(Leak) {
  confute::Atomic<int*> shared = nullptr;
  const auto fill = [&] {
    if (shared == nullptr) shared = new int(1);  // [leak]
  };
  Run(schedule, fill, fill);
  delete shared.load();
}

[[maybe_unused]] const bool kHasPool = [] {
  Run(
      {}, [] {}, [] {});
  return true;
}();

SCHEDULED(Relock) {
  confute::Mutex mutex;
  Run(schedule, [&] {
    const std::lock_guard first(mutex);
    const std::lock_guard second(mutex);  // [relock]
  });
}

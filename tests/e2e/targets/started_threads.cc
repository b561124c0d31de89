// Plain properties whose code starts threads of its own, built with THREADS.

#include <confute/confute.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sanitizer/tsan_interface.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/synchronization/blocking_counter.h"
#include "absl/synchronization/mutex.h"
#include "absl/synchronization/notification.h"
#include "thread_pool.h"

namespace gen = confute::gen;
using namespace std::chrono_literals;

extern "C" void AnnotateBenignRaceSized(const char*, int, const volatile void*, size_t,
                                        const char*);

namespace {

template <class... Work>
void Together(Work... work) {
  const std::jthread threads[] = {std::jthread(work)...};
}

[[gnu::noinline]] void Publish(int& data, std::atomic<bool>& is_ready, std::memory_order order) {
  data = 1;  // [publish]
  is_ready.store(true, order);
}

void PassMessage(std::memory_order store, std::memory_order load) {
  int data = 0;
  std::atomic<bool> is_ready = false;
  Together([&] { Publish(data, is_ready, store); },  // [call publish]
           [&] {
             if (is_ready.load(load)) CONFUTE_CHECK_EQ(data, 1);  // [consume]
           });
}

void AddInTwoSteps(std::atomic<int>& count) {
  const int old = count;
  count = old + 1;  // [second step]
}

void CountInPool(ThreadPool& pool, bool is_right) {
  std::atomic<int> count = 0;
  const auto add = [&] { is_right ? static_cast<void>(++count) : AddInTwoSteps(count); };
  std::future<void> first = pool.Submit(add);
  pool.Submit(add).get();
  first.get();
  CONFUTE_CHECK_EQ(count.load(), 2);
}

ThreadPool& StaticPool() {
  static ThreadPool pool;
  return pool;
}

void Dine(size_t count, bool takes_lower_first) {
  std::vector<std::mutex> forks(count);
  std::vector<std::jthread> philosophers;
  philosophers.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    philosophers.emplace_back([&, i] {
      const size_t next = (i + 1) % count;
      const bool swaps = takes_lower_first && next < i;
      const std::lock_guard first(forks[swaps ? next : i]);
      const std::lock_guard second(forks[swaps ? i : next]);  // [second fork]
    });
  }
}

pthread_mutex_t MakeMutex(int type, int robustness) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, type);
  pthread_mutexattr_setrobust(&attributes, robustness);
  pthread_mutex_t mutex;
  pthread_mutex_init(&mutex, &attributes);
  return mutex;
}

void ReadTwiceBesideWriter(int kind) {
  pthread_rwlockattr_t attributes;
  pthread_rwlockattr_init(&attributes);
  pthread_rwlockattr_setkind_np(&attributes, kind);
  pthread_rwlock_t lock;
  pthread_rwlock_init(&lock, &attributes);
  Together(
      [&] {
        for (int i = 0; i < 2; ++i) pthread_rwlock_rdlock(&lock);
        for (int i = 0; i < 2; ++i) pthread_rwlock_unlock(&lock);
      },
      [&] {
        pthread_rwlock_wrlock(&lock);
        CONFUTE_CHECK_EQ(pthread_rwlock_rdlock(&lock), EDEADLK);
        pthread_rwlock_unlock(&lock);
      });
}

// `wake` sets the word to 1, and wakes its waiter.
template <class Wake>
void WaitOnFutex(Wake wake) {
  std::atomic<int> word = 0;
  Together(
      [&] {
        while (word == 0) syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, nullptr);
      },
      [&] { wake(word); });
}

}  // namespace

// Orders.

CONFUTE_PROPERTY(LostUpdate, (uint8_t first, const std::vector<uint8_t>& more)) {
  std::atomic<int> count = first;
  {
    std::vector<std::jthread> threads(more.size());
    for (std::jthread& thread : threads) thread = std::jthread([&] { AddInTwoSteps(count); });
  }
  CONFUTE_CHECK_EQ(count.load(), first + std::ssize(more));
}

CONFUTE_PROPERTY(DrawsInBody, (confute::Source & source)) {
  std::atomic<int> count = 0;
  std::future<void> other = std::async(std::launch::async, [&] { AddInTwoSteps(count); });
  const bool adds = source.Draw("number", gen::Integers(0, 200)) >= 100;
  if (adds) AddInTwoSteps(count);
  other.get();
  CONFUTE_CHECK_EQ(count.load(), adds ? 2 : 1);
}

CONFUTE_PROPERTY(TakesRest, (const std::vector<uint8_t>& text), With<"text">(gen::Rest())) {
  std::atomic<int> count = 0;
  Together([&] { AddInTwoSteps(count); }, [&] { AddInTwoSteps(count); });
  CONFUTE_CHECK(count == 2 || text.size() < 3);
}

CONFUTE_PROPERTY(NoThreads, (bool flag)) { CONFUTE_CHECK_LE(int{flag}, 1); }

CONFUTE_PROPERTY(Philosophers, ()) { Dine(6, /*takes_lower_first=*/false); }
CONFUTE_PROPERTY(OrderedPhilosophers, ()) { Dine(6, /*takes_lower_first=*/true); }

// Pools.

CONFUTE_PROPERTY(LocalPool, (bool is_right)) {
  ThreadPool pool;
  CountInPool(pool, is_right);
}
CONFUTE_PROPERTY(FixturePool, (ThreadPool & pool, bool is_right), Fixture<"pool">()) {
  CountInPool(pool, is_right);
}
CONFUTE_PROPERTY(LazyPool, (bool is_right)) { CountInPool(StaticPool(), is_right); }

CONFUTE_PROPERTY(RightPools, (ThreadPool & pool, bool is_assumed), Fixture<"pool">()) {
  ThreadPool local;
  CONFUTE_ASSUME(is_assumed);
  for (ThreadPool* each : {&pool, &local, &StaticPool()}) CountInPool(*each, /*is_right=*/true);
}

CONFUTE_PROPERTY(Detached, ()) {
  const auto count = std::make_shared<std::atomic<int>>(0);
  for (int i = 0; i < 2; ++i) {
    std::thread([count] {
      std::this_thread::sleep_for(1s);
      thread_local const std::vector<int> kOwn(3);
      *count += static_cast<int>(kOwn.size());
    }).detach();
  }
}

CONFUTE_PROPERTY(Exceptions, ()) {
  ThreadPool pool;
  try {
    pool.Submit([] { throw std::runtime_error("a message that is too long to be inline"); }).get();
  } catch (const std::exception& error) {
    CONFUTE_CHECK_EQ(error.what()[0], 'a');
  }
}

// The later threads get the stacks of the earlier, with the C and C++ libraries' variables in them.
CONFUTE_PROPERTY(ReusedStacks, ()) {
  const auto ask = [] { std::async(std::launch::async, [] { return errno = 0; }).get(); };
  Together(ask, ask);
}

CONFUTE_PROPERTY(ReadyAtExit, ()) {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  const std::jthread thread([&] { promise.set_value_at_thread_exit(1); });
  CONFUTE_CHECK_EQ(future.get(), 1);
}

CONFUTE_PROPERTY(Clocks, ()) {
  static auto last = std::chrono::steady_clock::now();
  CONFUTE_CHECK(std::chrono::steady_clock::now() >= last);
  Together([] {
    const time_t start = time(nullptr);
    std::this_thread::sleep_for(2s);
    CONFUTE_CHECK_GE(time(nullptr), start + 2);
  });
  last = std::chrono::steady_clock::now();
}

// Races.

CONFUTE_PROPERTY(RelaxedFlag, ()) {
  PassMessage(std::memory_order_relaxed, std::memory_order_acquire);
}
CONFUTE_PROPERTY(ReleasedFlag, ()) {
  PassMessage(std::memory_order_release, std::memory_order_acquire);
}

CONFUTE_PROPERTY(CopyRace, ()) {
  std::array<char, 100> shared{};
  const std::array<char, 100> other{1};
  Together([&] { shared = other; },  // [copy]
           [&] { CONFUTE_CHECK_EQ(shared[70], '\0'); });
}

CONFUTE_PROPERTY(LocalFieldRace, ()) {
  struct {
    int hits = 0;
    int misses = 0;
  } counts;
  std::thread other([&] { ++counts.misses; });
  ++counts.misses;  // [local field]
  other.join();
}

CONFUTE_PROPERTY(NeighbouringBytes, ()) {
  alignas(8) std::array<char, 2> bytes{};
  Together([&] { ++bytes[0]; }, [&] { ++bytes[1]; });
}

CONFUTE_PROPERTY(UseAfterFree, ()) {
  std::mutex mutex;
  auto shared = std::make_unique<int>(1);
  Together(
      [&] {
        std::unique_lock lock(mutex);
        const int* const borrowed = shared.get();
        lock.unlock();
        lock.lock();
        if (borrowed != nullptr) CONFUTE_CHECK_EQ(*borrowed, 1);  // [use]
      },
      [&] {
        const std::lock_guard lock(mutex);
        shared.reset();  // [free]
      });
}

CONFUTE_PROPERTY(DoubleFree, ()) {
  std::atomic<char*> buffer = new char[2000];
  const auto drop = [&] {
    if (const char* const own = buffer) {
      buffer = nullptr;
      delete[] own;  // [second free]
    }
  };
  Together(drop, drop);
}

int racy_total = 0;
CONFUTE_PROPERTY(GlobalRace, ()) {
  Together([] { ++racy_total; }, [] { ++racy_total; });
}

CONFUTE_PROPERTY(Annotated, ()) {
  static int statistic = 0;
  AnnotateBenignRaceSized(__FILE__, __LINE__, &statistic, sizeof(statistic), "");
  int data = 0;
  std::atomic<bool> is_ready = false;
  Together(
      [&] {
        data = 1;
        __tsan_release(&data);
        is_ready.store(true, std::memory_order_relaxed);
        ++statistic;
      },
      [&] {
        ++statistic;
        if (!is_ready.load(std::memory_order_relaxed)) return;
        __tsan_acquire(&data);
        CONFUTE_CHECK_EQ(data, 1);
      });
}

CONFUTE_PROPERTY(StaleRead, ([[maybe_unused]] int unused)) {
  std::atomic<int> data = 0;
  std::atomic<bool> is_ready = false;
  Together(
      [&] {
        data.store(42, std::memory_order_relaxed);
        is_ready.store(true, std::memory_order_relaxed);
      },
      [&] {
        if (is_ready) CONFUTE_CHECK_EQ(data.load(std::memory_order_relaxed), 42);  // [stale]
      });
}

// Waits.

CONFUTE_PROPERTY(SpuriousWakeUp, ()) {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_ready = false;
  Together(
      [&] {
        std::unique_lock lock(mutex);
        if (!is_ready) changed.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions)
        CONFUTE_CHECK(is_ready);
      },
      [&] {
        const std::lock_guard lock(mutex);
        is_ready = true;
        changed.notify_one();
      });
}

CONFUTE_PROPERTY(SpuriousFailure, ()) {
  std::atomic<int> value = 0;
  Together([&] {
    int expected = 0;
    CONFUTE_CHECK(value.compare_exchange_weak(expected, 1));
  });
}

CONFUTE_PROPERTY(MissingNotify, ()) {
  std::atomic<int> value = 0;
  Together([&] { value.wait(0); }, [&] { value = 1; });
}

CONFUTE_PROPERTY(SleepsAfterSpinning, ()) {
  std::atomic<bool> is_ready = false;
  Together(
      [&] {
        for (int spins = 0; spins < 200 && !is_ready;) ++spins;
        is_ready.wait(false);
      },
      [&] { is_ready = true; });
}

CONFUTE_PROPERTY(SpecialMutexes, ()) {
  pthread_mutex_t checked = MakeMutex(PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_STALLED);
  pthread_mutex_t robust = MakeMutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST);
  bool has_died = false;
  Together(
      [&] {
        pthread_mutex_lock(&robust);
        has_died = true;
      },
      [&] {
        pthread_mutex_lock(&checked);
        CONFUTE_CHECK_EQ(pthread_mutex_lock(&checked), EDEADLK);
        pthread_mutex_unlock(&checked);
        const int error = pthread_mutex_lock(&robust);
        CONFUTE_CHECK_EQ(error, has_died ? EOWNERDEAD : 0);
        pthread_mutex_unlock(&robust);
      });
}

CONFUTE_PROPERTY(PrefersReaders, ()) { ReadTwiceBesideWriter(PTHREAD_RWLOCK_PREFER_READER_NP); }
CONFUTE_PROPERTY(PrefersWriters, ()) {
  ReadTwiceBesideWriter(PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
}

CONFUTE_PROPERTY(OtherFutexWakes, ()) {
  int other = 0;
  WaitOnFutex([&](std::atomic<int>& word) {
    syscall(SYS_futex, &other, FUTEX_WAKE_OP_PRIVATE, 1, 1, &word,
            FUTEX_OP(FUTEX_OP_SET, 1, FUTEX_OP_CMP_EQ, 0));
  });
  WaitOnFutex([&](std::atomic<int>& word) {
    word = 1;
    syscall(SYS_futex, &word, FUTEX_CMP_REQUEUE_PRIVATE, 0, 1, &other, 1);
    syscall(SYS_futex, &other, FUTEX_WAKE_PRIVATE, 1);
  });
}

CONFUTE_PROPERTY(BarrierAndCancel, ()) {
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, 2);
  std::array<int, 2> gifts{};
  const auto swap = [&](int self) {
    gifts[self] = 1;
    pthread_barrier_wait(&barrier);
    CONFUTE_CHECK_EQ(gifts[1 - self], 1);
  };
  Together([&] { swap(0); }, [&] { swap(1); });

  pthread_t sleeper{};
  const auto sleep_for_ever = [](void*) -> void* {
    while (true) sleep(1);
  };
  pthread_create(&sleeper, nullptr, sleep_for_ever, nullptr);
  pthread_cancel(sleeper);
  void* result = nullptr;
  pthread_join(sleeper, &result);
  CONFUTE_CHECK(result == PTHREAD_CANCELED);
}

CONFUTE_PROPERTY(AbseilLostUpdate, ()) {
  absl::Mutex mutex;
  int count = 0;
  const auto add = [&] {
    const int old = [&] {
      const absl::ReaderMutexLock lock(&mutex);
      return count;
    }();
    const absl::MutexLock lock(&mutex);
    count = old + 1;
  };
  Together(add, add);
  CONFUTE_CHECK_EQ(count, 2);
}

CONFUTE_PROPERTY(AbseilPrimitives, ()) {
  absl::Mutex mutex;
  absl::CondVar changed;
  absl::Notification start;
  absl::BlockingCounter done(2);
  absl::once_flag once;
  int gift = 0;
  int made = 0;
  bool asks = false;
  bool answers = false;
  const auto begin = [&] {
    absl::call_once(once, [&] { made = 1; });
    start.WaitForNotification();
    CONFUTE_CHECK_EQ(gift + made, 2);
  };
  Together(
      [&] {
        begin();
        mutex.LockWhen(absl::Condition(&asks));
        answers = true;
        changed.Signal();
        mutex.Unlock();
        done.DecrementCount();
      },
      [&] {
        begin();
        const absl::MutexLock lock(&mutex);
        asks = true;
        while (!answers) changed.Wait(&mutex);
        done.DecrementCount();
      },
      [&] {
        gift = 1;
        start.Notify();
        done.Wait();
        CONFUTE_CHECK(answers);
      });
}

CONFUTE_PROPERTY(LongWork, ()) {
  constexpr int kSteps = 1'500'000;
  std::atomic<bool> should_stop = false;
  std::jthread waiter([&] {
    while (!should_stop) std::this_thread::yield();
  });
  uint64_t state = 1;
  for (int i = 0; i < kSteps && !should_stop; ++i) state = state * 3 + 1;
  should_stop = true;
  CONFUTE_CHECK_NE(state, 0U);
  waiter.join();
  for (const auto end = std::chrono::steady_clock::now() + 1h;
       std::chrono::steady_clock::now() < end;)
    std::this_thread::sleep_for(1ms);
}

CONFUTE_PROPERTY(NeverReady, ()) {
  const std::atomic<bool> is_ready = false;
  Together([&] {
    while (!is_ready) {  // [never ready]
    }
  });
}

CONFUTE_PROPERTY(WaitsOnPipe, ()) {
  std::array<int, 2> ends{};
  char byte = 0;
  CONFUTE_CHECK_EQ(pipe(ends.data()), 0);
  Together([&] { CONFUTE_CHECK_EQ(read(ends[0], &byte, 1), 1); },  // [pipe]
           [&] { CONFUTE_CHECK_EQ(write(ends[1], "x", 1), 1); });
}

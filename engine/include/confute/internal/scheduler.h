// The interface through which hooks and <confute/threads.h> reach the scheduler. Code that includes
// this links without the engine, and outside a schedule it only tests a thread-local pointer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// What a thread is about to do.
enum class Action : uint8_t {
  kBegin,
  kRead,
  kWrite,
  kLoad,
  kStore,
  kUpdate,
  kExchange,
  kCompareExchange,
  kFence,
  kYield,
  kSleep,
  kLock,
  kUnlock,
  kWait,
  kNotify,
  kStart,
  kJoin,
};

// What a thread can wait for.
enum class Resource : uint8_t {
  kMutex,
  kSharedMutex,
  kOnce,
  // Only the first case of a process runs it, so its scheduling points are not numbered.
  kStaticInitializer,
  kCondition,
  kSemaphore,
  kFutex,
  kBarrier,
  kThread,
  kTime,
  kOtherThreads,  // Until they have nothing left to do.
};

// No real time passes in a schedule. A timed wait ends when no other thread can get on, or when a
// switch names the waiting thread.
enum class WaitMode : uint8_t { kTry, kTimed, kForever };

class Scheduler {
 public:
  using TryLock = bool (*)(void* lock);

  // Marks a scheduling point, so other threads may run before this returns. `place` is the address
  // of the code that acts; null means the caller.
  virtual void ReachPoint(Action action, const volatile void* object, const void* place) = 0;

  // Returns whether it got the lock. With no `try_lock`, a lock is free if no thread acquired it.
  virtual bool Acquire(Resource resource, void* lock, TryLock try_lock, WaitMode mode) = 0;
  virtual void Release(const void* lock) = 0;

  // Returns whether it was woken.
  virtual bool Wait(Resource resource, const void* object, WaitMode mode) = 0;
  // Wakes those that have waited longest, and returns how many.
  virtual size_t Wake(const void* object, size_t most) = 0;

 protected:
  ~Scheduler() = default;
};

// Set only while this thread runs the user's code under the scheduler.
[[gnu::visibility("default")]] inline constinit thread_local Scheduler* this_scheduler = nullptr;

// Turns off this thread's scheduling points, so that it is not switched out while it reports a
// failure.
inline void LeaveSchedule() { this_scheduler = nullptr; }

// One indivisible step: the thread has no scheduling points while it exists. Always call the
// scheduler through a Step, because the linker may give it instrumented copies of inline functions.
class Step {
 public:
  [[gnu::always_inline]] Step() : scheduler_(this_scheduler) { this_scheduler = nullptr; }
  // Begins with a scheduling point.
  [[gnu::always_inline]] Step(Action action, const volatile void* object,
                              const void* place = nullptr)
      : Step() {
    if (scheduler_ != nullptr) scheduler_->ReachPoint(action, object, place);
  }
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  [[gnu::always_inline]] ~Step() { this_scheduler = scheduler_; }

  // Whether a schedule is running.
  explicit operator bool() const { return scheduler_ != nullptr; }
  Scheduler* operator->() const { return scheduler_; }

 private:
  Scheduler* scheduler_;
};

}  // namespace confute::internal

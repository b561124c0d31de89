// What the sources of scheduling points ask of the scheduler. Code that includes this needs no
// engine to link, and pays one test of a thread-local pointer when no schedule is running.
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
};

// What a thread can wait for.
enum class Resource : uint8_t {
  kMutex,
  kSharedMutex,
  kOnce,
  // It runs in one case of a process only, so its points are not numbered.
  kStaticInitializer,
  kCondition,
  kSemaphore,
  kFutex,
};

// No real time passes in a schedule. A timed wait ends when no other thread can get on, or when a
// switch names the waiting thread.
enum class WaitMode : uint8_t { kTry, kTimed, kForever };

class Scheduler {
 public:
  using TryLock = bool (*)(void* lock);

  // Other threads may run before this returns. `place` is in the code that acts; null means the
  // caller.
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

// Set only while this thread runs the user's code in a scheduled call.
[[gnu::visibility("default")]] inline constinit thread_local Scheduler* this_scheduler = nullptr;

// A thread that reports a failure keeps its turn to the end.
inline void LeaveSchedule() { this_scheduler = nullptr; }

// One indivisible step: nothing has a scheduling point while it lives. The scheduler is called
// only through one, since it may share inline functions with instrumented code.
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

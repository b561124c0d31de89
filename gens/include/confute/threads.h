// Provides scheduling points for code that is built without THREADS, as it must be under ASan.
// Outside a schedule these act as the standard types. They need no library, so production code can
// use them.
//
//   int Take() {
//     const int ticket = last_.load() + 1;  // A confute::Atomic<int>.
//     last_.store(ticket);
//     return ticket;
//   }
#pragma once

#include <confute/internal/scheduler.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <utility>

namespace confute {

// A schedule may switch threads here. Outside one it does nothing.
[[gnu::always_inline]] inline void Yield() {
  const internal::Step step(internal::Action::kYield, nullptr);
}

// As std::atomic, with a scheduling point before each operation.
template <class T>
class Atomic {
  using Action = internal::Action;
  using Step = internal::Step;
  using Order = std::memory_order;
  static constexpr Order kDefault = std::memory_order_seq_cst;

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = std::atomic<T>::is_always_lock_free;

  constexpr Atomic() = default;
  constexpr Atomic(T value) noexcept : value_(value) {}

  bool is_lock_free() const noexcept { return value_.is_lock_free(); }

  T load(Order order = kDefault) const noexcept {
    const Step step(Action::kLoad, this);
    return value_.load(order);
  }
  void store(T value, Order order = kDefault) noexcept {
    const Step step(Action::kStore, this);
    value_.store(value, order);
  }
  T exchange(T value, Order order = kDefault) noexcept {
    const Step step(Action::kExchange, this);
    return value_.exchange(value, order);
  }

  template <class... Orders>
  bool compare_exchange_strong(T& expected, T desired, Orders... orders) noexcept {
    const Step step(Action::kCompareExchange, this);
    return value_.compare_exchange_strong(expected, desired, orders...);
  }
  // In a schedule it never fails spuriously, which no replay could repeat.
  template <class... Orders>
  bool compare_exchange_weak(T& expected, T desired, Orders... orders) noexcept {
    const Step step(Action::kCompareExchange, this);
    return step ? value_.compare_exchange_strong(expected, desired, orders...)
                : value_.compare_exchange_weak(expected, desired, orders...);
  }

  // Each exists if std::atomic<T> has it.
#define CONFUTE_INTERNAL_UPDATE(name, assignment)            \
  template <class Operand>                                   \
  T name(Operand operand, Order order = kDefault) noexcept { \
    const Step step(Action::kUpdate, this);                  \
    return value_.name(operand, order);                      \
  }                                                          \
  template <class Operand>                                   \
  T operator assignment(Operand operand) noexcept {          \
    const Step step(Action::kUpdate, this);                  \
    return value_ assignment operand;                        \
  }
  CONFUTE_INTERNAL_UPDATE(fetch_add, +=)
  CONFUTE_INTERNAL_UPDATE(fetch_sub, -=)
  CONFUTE_INTERNAL_UPDATE(fetch_and, &=)
  CONFUTE_INTERNAL_UPDATE(fetch_or, |=)
  CONFUTE_INTERNAL_UPDATE(fetch_xor, ^=)
#undef CONFUTE_INTERNAL_UPDATE

  operator T() const noexcept { return load(); }
  T operator=(T value) noexcept {
    store(value);
    return value;
  }
  T operator++() noexcept { return *this += 1; }
  T operator--() noexcept { return *this -= 1; }
  T operator++(int) noexcept { return fetch_add(1); }
  T operator--(int) noexcept { return fetch_sub(1); }

  void wait(T old, Order order = kDefault) const noexcept {
    const Step step(Action::kWait, this);
    if (!step) return value_.wait(old, order);
    // Exchanging a value for itself compares its bytes, as std::atomic::wait does.
    for (T same = old; value_.compare_exchange_strong(same, old);) {
      step->Wait(internal::Resource::kFutex, this, internal::WaitMode::kForever);
    }
  }
  void notify_one() noexcept {
    if (const Step step{Action::kNotify, this}) step->Wake(this, 1);
    const Step step;
    value_.notify_one();
  }
  void notify_all() noexcept {
    if (const Step step{Action::kNotify, this}) step->Wake(this, SIZE_MAX);
    const Step step;
    value_.notify_all();
  }

 private:
  mutable std::atomic<T> value_;
};

namespace internal {

// The exclusive half of a mutex, with a scheduling point before each operation.
template <class Native, Resource kResource>
class ScheduledMutex {
 public:
  void lock() {
    const Step step(Action::kLock, &native_);
    if (!step) return native_.lock();
    step->Acquire(kResource, &native_, TryLock, WaitMode::kForever);
  }
  bool try_lock() {
    const Step step(Action::kLock, &native_);
    return step ? step->Acquire(kResource, &native_, TryLock, WaitMode::kTry) : native_.try_lock();
  }
  void unlock() {
    const Step step(Action::kUnlock, &native_);
    if (step) step->Release(&native_);
    native_.unlock();
  }

 protected:
  static bool TryLock(void* native) { return static_cast<Native*>(native)->try_lock(); }
  Native& native() { return native_; }

 private:
  Native native_;
};

}  // namespace internal

// As std::mutex.
class Mutex : public internal::ScheduledMutex<std::mutex, internal::Resource::kMutex> {
  friend class ConditionVariable;
};

// As std::shared_mutex.
class SharedMutex
    : public internal::ScheduledMutex<std::shared_mutex, internal::Resource::kSharedMutex> {
 public:
  void lock_shared() {
    const internal::Step step(internal::Action::kLock, &native());
    if (!step) return native().lock_shared();
    Share(step, internal::WaitMode::kForever);
  }
  bool try_lock_shared() {
    const internal::Step step(internal::Action::kLock, &native());
    return step ? Share(step, internal::WaitMode::kTry) : native().try_lock_shared();
  }
  void unlock_shared() {
    const internal::Step step(internal::Action::kUnlock, &native());
    if (step) step->Release(&native());
    native().unlock_shared();
  }

 private:
  bool Share(const internal::Step& step, internal::WaitMode mode) {
    const auto try_lock = [](void* native) {
      return static_cast<std::shared_mutex*>(native)->try_lock_shared();
    };
    return step->Acquire(internal::Resource::kSharedMutex, &native(), try_lock, mode);
  }
};

// As std::condition_variable, for a confute::Mutex.
class ConditionVariable {
  using Lock = std::unique_lock<Mutex>;
  using Step = internal::Step;

 public:
  void notify_one() noexcept {
    const Step step(internal::Action::kNotify, this);
    if (step) step->Wake(this, 1);
    native_.notify_one();
  }
  void notify_all() noexcept {
    const Step step(internal::Action::kNotify, this);
    if (step) step->Wake(this, SIZE_MAX);
    native_.notify_all();
  }

  void wait(Lock& lock) {
    Wait(lock, internal::WaitMode::kForever, [&](auto& native_lock) {
      native_.wait(native_lock);
      return std::cv_status::no_timeout;
    });
  }
  template <class Predicate>
  void wait(Lock& lock, Predicate is_ready) {
    while (!is_ready()) wait(lock);
  }

  template <class Clock, class Duration>
  std::cv_status wait_until(Lock& lock, const std::chrono::time_point<Clock, Duration>& time) {
    return Wait(lock, internal::WaitMode::kTimed,
                [&](auto& native_lock) { return native_.wait_until(native_lock, time); });
  }
  template <class Clock, class Duration, class Predicate>
  bool wait_until(Lock& lock, const std::chrono::time_point<Clock, Duration>& time,
                  Predicate is_ready) {
    while (!is_ready()) {
      if (wait_until(lock, time) == std::cv_status::timeout) return is_ready();
    }
    return true;
  }

  template <class Count, class Period>
  std::cv_status wait_for(Lock& lock, const std::chrono::duration<Count, Period>& length) {
    return wait_until(lock, std::chrono::steady_clock::now() + length);
  }
  template <class Count, class Period, class Predicate>
  bool wait_for(Lock& lock, const std::chrono::duration<Count, Period>& length,
                Predicate is_ready) {
    return wait_until(lock, std::chrono::steady_clock::now() + length, std::move(is_ready));
  }

 private:
  template <class NativeWait>
  std::cv_status Wait(Lock& lock, internal::WaitMode mode, NativeWait native_wait) {
    std::mutex& mutex = lock.mutex()->native();
    const Step step(internal::Action::kWait, this);
    if (!step) {
      // The caller's lock stays the owner, even if the clock throws.
      struct BorrowedLock {
        std::unique_lock<std::mutex> lock;
        ~BorrowedLock() { lock.release(); }
      } borrowed{{mutex, std::adopt_lock}};
      return native_wait(borrowed.lock);
    }
    step->Release(&mutex);
    mutex.unlock();
    const bool was_woken = step->Wait(internal::Resource::kCondition, this, mode);
    step->Acquire(internal::Resource::kMutex, &mutex, Mutex::TryLock, internal::WaitMode::kForever);
    return was_woken ? std::cv_status::no_timeout : std::cv_status::timeout;
  }

  std::condition_variable native_;
};

}  // namespace confute

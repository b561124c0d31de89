// Hooks locks, condition variables and one-time initialization in a THREADS program.
//
// The real lock is still taken, but only with its trylock function, so that it never blocks. It
// thus keeps its own rules, such as recursion, and is in the right state outside the schedule.

#include <pthread.h>

#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "engine/threads/interpose.h"
#include "engine/threads/virtual_clock.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {
// The linker defines these around the program.
extern const char __executable_start[];
extern const char _end[];

int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);
}

namespace confute::internal {
namespace {

struct LockKind {
  Resource resource;
  Scheduler::TryLock try_lock;
};

constexpr LockKind kMutex = {
    Resource::kMutex,
    [](void* lock) { return pthread_mutex_trylock(static_cast<pthread_mutex_t*>(lock)) == 0; }};
constexpr LockKind kSpinLock = {
    Resource::kMutex,
    [](void* lock) { return pthread_spin_trylock(static_cast<pthread_spinlock_t*>(lock)) == 0; }};
constexpr LockKind kReader = {
    Resource::kSharedMutex,
    [](void* lock) { return pthread_rwlock_tryrdlock(static_cast<pthread_rwlock_t*>(lock)) == 0; }};
constexpr LockKind kWriter = {
    Resource::kSharedMutex,
    [](void* lock) { return pthread_rwlock_trywrlock(static_cast<pthread_rwlock_t*>(lock)) == 0; }};

struct Deadline {
  WaitMode mode = WaitMode::kForever;
  clockid_t clock = CLOCK_REALTIME;
  const timespec* time = nullptr;

  int Expire() const {
    if (mode == WaitMode::kTry) return EBUSY;
    virtual_clock.AdvanceTo(clock, *time);
    return ETIMEDOUT;
  }
};

constexpr Deadline kNoWait = {WaitMode::kTry};
constexpr Deadline kForever = {WaitMode::kForever};
Deadline Until(const timespec* time, clockid_t clock = CLOCK_REALTIME) {
  return {WaitMode::kTimed, clock, time};
}

int Lock(LockKind kind, volatile void* lock, Deadline deadline, const void* place) {
  const Step step(Action::kLock, lock, place);
  const bool is_locked =
      step->Acquire(kind.resource, const_cast<void*>(lock), kind.try_lock, deadline.mode);
  return is_locked ? 0 : deadline.Expire();
}

template <class T, class Function>
int Unlock(Function unlock, T* lock, const void* place) {
  const Step step(Action::kUnlock, lock, place);
  const int error = unlock(lock);
  if (error == 0) step->Release(const_cast<std::remove_volatile_t<T>*>(lock));
  return error;
}

int WaitFor(pthread_cond_t* condition, pthread_mutex_t* mutex, Deadline deadline,
            const void* place) {
  const Step step(Action::kWait, condition, place);
  if (const int error = pthread_mutex_unlock(mutex)) return error;
  step->Release(mutex);
  const int result =
      step->Wait(Resource::kCondition, condition, deadline.mode) ? 0 : deadline.Expire();
  step->Acquire(kMutex.resource, mutex, kMutex.try_lock, WaitMode::kForever);
  return result;
}

// A condition variable's clock cannot be queried, so guess the one that is nearer to the deadline.
clockid_t ClockOf(const timespec& deadline) {
  const Step step;
  const time_t between = virtual_clock.Read(CLOCK_MONOTONIC).tv_sec / 2 +
                         virtual_clock.Read(CLOCK_REALTIME).tv_sec / 2;
  return deadline.tv_sec < between ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

void Notify(pthread_cond_t* condition, size_t most, const void* place) {
  if (const Step step{Action::kNotify, condition, place}) step->Wake(condition, most);
}

void BeginInitializer(Resource resource, void* flag) {
  if (const Step step{}) step->Acquire(resource, flag, nullptr, WaitMode::kForever);
}

void EndInitializer(void* flag) {
  if (const Step step{}) step->Release(flag);
}

int RunOnce(pthread_once_t* flag, void (*run)(), const void* place) {
  { const Step step(Action::kLock, flag, place); }
  const auto* address = reinterpret_cast<const char*>(flag);
  const bool is_static = +__executable_start <= address && address < +_end;
  BeginInitializer(is_static ? Resource::kStaticInitializer : Resource::kOnce, flag);
  // `run` may throw.
  const std::unique_ptr<void, void (*)(void*)> end(flag, EndInitializer);
  return CONFUTE_ORIGINAL(pthread_once)(flag, run);
}

}  // namespace

#define CONFUTE_LOCK(name, Type, kind, deadline)      \
  int name(Type* lock) noexcept {                     \
    CONFUTE_UNLESS_SCHEDULED(name, lock);             \
    return Lock(kind, lock, deadline, CONFUTE_PLACE); \
  }

#define CONFUTE_LOCKS(Type, kind, prefix, verb)                                      \
  CONFUTE_LOCK(prefix##verb, Type, kind, kForever)                                   \
  CONFUTE_LOCK(prefix##try##verb, Type, kind, kNoWait)                               \
  int prefix##timed##verb(Type* lock, const timespec* time) noexcept {               \
    CONFUTE_UNLESS_SCHEDULED(prefix##timed##verb, lock, time);                       \
    return Lock(kind, lock, Until(time), CONFUTE_PLACE);                             \
  }                                                                                  \
  int prefix##clock##verb(Type* lock, clockid_t id, const timespec* time) noexcept { \
    CONFUTE_UNLESS_SCHEDULED(prefix##clock##verb, lock, id, time);                   \
    return Lock(kind, lock, Until(time, id), CONFUTE_PLACE);                         \
  }

#define CONFUTE_UNLOCK(name, Type)                              \
  int name(Type* lock) noexcept {                               \
    CONFUTE_UNLESS_SCHEDULED(name, lock);                       \
    return Unlock(CONFUTE_ORIGINAL(name), lock, CONFUTE_PLACE); \
  }

}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

extern "C" {

CONFUTE_LOCKS(pthread_mutex_t, kMutex, pthread_mutex_, lock)
CONFUTE_UNLOCK(pthread_mutex_unlock, pthread_mutex_t)

CONFUTE_LOCKS(pthread_rwlock_t, kReader, pthread_rwlock_, rdlock)
CONFUTE_LOCKS(pthread_rwlock_t, kWriter, pthread_rwlock_, wrlock)
CONFUTE_UNLOCK(pthread_rwlock_unlock, pthread_rwlock_t)

CONFUTE_LOCK(pthread_spin_lock, pthread_spinlock_t, kSpinLock, kForever)
CONFUTE_LOCK(pthread_spin_trylock, pthread_spinlock_t, kSpinLock, kNoWait)
CONFUTE_UNLOCK(pthread_spin_unlock, pthread_spinlock_t)

int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  CONFUTE_UNLESS_SCHEDULED(pthread_cond_wait, condition, mutex);
  return WaitFor(condition, mutex, kForever, CONFUTE_PLACE);
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* time) {
  CONFUTE_UNLESS_SCHEDULED(pthread_cond_timedwait, condition, mutex, time);
  return WaitFor(condition, mutex, Until(time, ClockOf(*time)), CONFUTE_PLACE);
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* time) {
  CONFUTE_UNLESS_SCHEDULED(pthread_cond_clockwait, condition, mutex, clock, time);
  return WaitFor(condition, mutex, Until(time, clock), CONFUTE_PLACE);
}

// A thread outside the schedule may be waiting too.
int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  Notify(condition, 1, CONFUTE_PLACE);
  return CONFUTE_ORIGINAL(pthread_cond_signal)(condition);
}

int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  Notify(condition, SIZE_MAX, CONFUTE_PLACE);
  return CONFUTE_ORIGINAL(pthread_cond_broadcast)(condition);
}

int pthread_once(pthread_once_t* flag, void (*run)()) {
  CONFUTE_UNLESS_SCHEDULED(pthread_once, flag, run);
  return RunOnce(flag, run, CONFUTE_PLACE);
}

// These are reached through --wrap, since the C++ runtime may be linked statically. They are not
// scheduling points, since only the first case of a process calls them.
int __wrap___cxa_guard_acquire(void* guard) {
  BeginInitializer(Resource::kStaticInitializer, guard);
  const int must_initialize = __real___cxa_guard_acquire(guard);
  if (must_initialize == 0) EndInitializer(guard);
  return must_initialize;
}

void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  EndInitializer(guard);
}

void __wrap___cxa_guard_abort(void* guard) {
  __real___cxa_guard_abort(guard);
  EndInitializer(guard);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

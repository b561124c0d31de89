// Hooks locks, condition variables and one-time initialization in a THREADS program.
//
// The real lock is still taken, but only in ways that never block. It thus keeps its own rules,
// such as recursion, and is in the right state outside the schedule.

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>

#include "absl/algorithm/container.h"
#include "engine/threads/interpose.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {
int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);
}

namespace confute::internal {
namespace {

// A deadline that has passed.
constexpr timespec kPast = {};

struct MutexKind {
  using Type = pthread_mutex_t;
  static constexpr Resource kResource = Resource::kMutex;
  static int TryLock(Type* lock) { return CONFUTE_ORIGINAL(pthread_mutex_trylock)(lock); }
  static int Relock(Type* lock) { return CONFUTE_ORIGINAL(pthread_mutex_timedlock)(lock, &kPast); }
};

struct SpinLockKind {
  using Type = pthread_spinlock_t;
  static constexpr Resource kResource = Resource::kMutex;
  static int TryLock(Type* lock) { return CONFUTE_ORIGINAL(pthread_spin_trylock)(lock); }
  static int Relock(Type* /*lock*/) { return EBUSY; }
};

struct FileKind {
  using Type = FILE;
  static constexpr Resource kResource = Resource::kMutex;
  static int TryLock(Type* file) { return CONFUTE_ORIGINAL(ftrylockfile)(file) == 0 ? 0 : EBUSY; }
  static int Relock(Type* /*file*/) { return EBUSY; }
};

struct WriterKind {
  using Type = pthread_rwlock_t;
  static constexpr Resource kResource = Resource::kSharedMutex;
  static int TryLock(Type* lock) { return CONFUTE_ORIGINAL(pthread_rwlock_trywrlock)(lock); }
  static int Relock(Type* lock) {
    return CONFUTE_ORIGINAL(pthread_rwlock_timedwrlock)(lock, &kPast);
  }
};

struct ReaderKind : WriterKind {
  // The real lock does not know of the writers that wait in the scheduler.
  static int TryLock(Type* lock) {
    const bool prefers_writers =
        lock->__data.__flags == PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP;
    if (prefers_writers && ThreadScheduler::Get().IsWantedAlone(lock)) return EBUSY;
    return CONFUTE_ORIGINAL(pthread_rwlock_tryrdlock)(lock);
  }
};

// A robust mutex is locked even if its last owner has died.
bool HasLocked(int error) { return error == 0 || error == EOWNERDEAD; }

// The kernel frees a robust mutex only when its owner is quite gone.
void AwaitDeath(const ScheduledThread& thread) {
  while (thread.system_id != 0 && syscall(SYS_tgkill, getpid(), thread.system_id, 0) == 0)
    sched_yield();
}

// Call it within a Step.
template <class Kind>
int Take(typename Kind::Type* lock, Deadline deadline) {
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  ScheduledThread& self = scheduler.running();
  const Awaited awaited = deadline.For(Kind::kResource, lock);
  int error = 0;
  const auto try_lock = [&] {
    if (error = Kind::TryLock(lock); error != EBUSY) return true;
    for (const ScheduledThread* holder : scheduler.waits().HoldersOf(awaited.object)) {
      if (holder->is_finished && !holder->column) {
        AwaitDeath(*holder);
        error = Kind::TryLock(lock);
      } else if (holder == &self && deadline.mode != WaitMode::kTry &&
                 Kind::Relock(lock) == EDEADLK) {
        error = EDEADLK;
      }
    }
    return error != EBUSY;
  };
  if (std::is_same_v<Kind, WriterKind>) self.wanted_alone = awaited.object;
  const bool is_settled = scheduler.AwaitLock(awaited, try_lock);
  self.wanted_alone = nullptr;
  if (!is_settled) {
    scheduler.Wake(awaited.object, SIZE_MAX);  // Readers may have queued behind this thread.
    return deadline.mode == WaitMode::kTry ? EBUSY : ETIMEDOUT;
  }
  if (error == EOWNERDEAD) scheduler.Release(awaited.object);
  if (HasLocked(error))
    scheduler.Hold(Kind::kResource, awaited.object, std::is_same_v<Kind, ReaderKind>);
  return error;
}

template <class Kind, class Original>
int Lock(typename Kind::Type* lock, Deadline deadline, const void* place, Original original) {
  if (const Step step{Action::kLock, lock, place}) return Take<Kind>(lock, deadline);
  const int error = original();
  if (HasLocked(error)) own_thread.locks.Add(Kind::kResource, lock);
  return error;
}

template <class T, class Function>
int Unlock(Function unlock, T* lock, const void* place) {
  const Step step(Action::kUnlock, lock, place);
  const int error = unlock(lock);
  if (error != 0) return error;
  step ? step->Release(const_cast<std::remove_volatile_t<T>*>(lock))
       : own_thread.locks.Remove(lock);
  return 0;
}

int WaitInSchedule(pthread_cond_t* condition, pthread_mutex_t* mutex, Deadline deadline,
                   const void* place) {
  const Step step(Action::kWait, condition, place);
  if (const int error = CONFUTE_ORIGINAL(pthread_mutex_unlock)(mutex)) return error;
  step->Release(mutex);
  const bool was_woken = ThreadScheduler::Get().Wait(deadline.For(Resource::kCondition, condition));
  const int error = Take<MutexKind>(mutex, {});
  return error != 0 || was_woken ? error : ETIMEDOUT;
}

template <class Original>
int WaitFor(pthread_cond_t* condition, pthread_mutex_t* mutex, Deadline deadline, const void* place,
            Original original) {
  if (IsScheduled()) {
    pthread_testcancel();
    const int error = WaitInSchedule(condition, mutex, deadline, place);
    pthread_testcancel();
    return error;
  }
  FreeThread* const thread = own_thread.free_thread;
  if (thread == nullptr) return original();
  thread->SetWait(condition, nullptr);
  const int error = original();
  thread->SetWait(nullptr, nullptr);
  // It must not stop with the mutex, which the other waiters need before they can stop too.
  if (thread->is_wanted() && pthread_mutex_unlock(mutex) == 0) {
    thread->TryToEnterSchedule();
    pthread_mutex_lock(mutex);
  }
  return error;
}

// A condition variable's clock cannot be queried, so guess the one that is nearer to the deadline.
clockid_t ClockOf(const timespec& deadline) {
  const Step step;
  if (!step) return CLOCK_REALTIME;
  const time_t between = virtual_clock.Read(CLOCK_MONOTONIC).tv_sec / 2 +
                         virtual_clock.Read(CLOCK_REALTIME).tv_sec / 2;
  return deadline.tv_sec < between ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

void Notify(pthread_cond_t* condition, size_t most, const void* place) {
  if (const Step step{Action::kNotify, condition, place}) step->Wake(condition, most);
}

void NoteDestruction(const void* object, const void* place) {
  if (const Step step{})
    ThreadScheduler::Get().Check({MemoryAccess::Type::kWrite, object, 1, place});
}

// The first thread that the outermost static initializer of this thread may have started.
constinit thread_local ThreadId first_thread_of_initializer = 1;

void BeginInitializer(Resource resource, void* flag) {
  const Step step;
  step ? static_cast<void>(step->Acquire(resource, flag, nullptr, WaitMode::kForever))
       : own_thread.locks.Add(resource, flag);
  if (resource == Resource::kStaticInitializer && own_thread.static_initializers++ == 0)
    first_thread_of_initializer = step ? ThreadScheduler::Get().next_id() : 1;
}

void EndInitializer(Resource resource, void* flag) {
  const Step step;
  step ? step->Release(flag) : own_thread.locks.Remove(flag);
  if (resource != Resource::kStaticInitializer || --own_thread.static_initializers > 0) return;
  // Later cases find a static pool's threads waiting for work, so this one must too.
  if (step && ThreadScheduler::Get().next_id() > first_thread_of_initializer)
    ThreadScheduler::Get().SettleUnnumbered(first_thread_of_initializer);
}

int RunOnce(pthread_once_t* flag, void (*run)(), const void* place) {
  { const Step step(Action::kLock, flag, place); }
  struct Initializer {
    Resource resource;
    void* flag;
    ~Initializer() { EndInitializer(resource, flag); }  // `run` may throw.
  };
  // The runtime's own flags, as for unwinding or locales, are static too.
  Dl_info library{};
  const bool is_static = IsInProgram(flag) || (IsScheduled() && dladdr(flag, &library) != 0);
  const Resource resource = is_static ? Resource::kStaticInitializer : Resource::kOnce;
  BeginInitializer(resource, flag);
  const Initializer initializer = {resource, flag};
  return CONFUTE_ORIGINAL(pthread_once)(flag, run);
}

}  // namespace

#define CONFUTE_LOCK(name, Kind, deadline, parameters, arguments)        \
  int name parameters noexcept {                                         \
    return Lock<Kind>(lock, deadline, CONFUTE_PLACE,                     \
                      [&] { return CONFUTE_ORIGINAL(name) arguments; }); \
  }

#define CONFUTE_UNTIMED_LOCKS(Kind, prefix, verb)                           \
  CONFUTE_LOCK(prefix##verb, Kind, Deadline(), (Kind::Type * lock), (lock)) \
  CONFUTE_LOCK(prefix##try##verb, Kind, Deadline{WaitMode::kTry}, (Kind::Type * lock), (lock))

#define CONFUTE_LOCKS(Kind, prefix, verb)                               \
  CONFUTE_UNTIMED_LOCKS(Kind, prefix, verb)                             \
  CONFUTE_LOCK(prefix##timed##verb, Kind, Deadline::At(time),           \
               (Kind::Type * lock, const timespec* time), (lock, time)) \
  CONFUTE_LOCK(prefix##clock##verb, Kind, Deadline::At(time, id),       \
               (Kind::Type * lock, clockid_t id, const timespec* time), (lock, id, time))

#define CONFUTE_UNLOCK(name, Type) \
  int name(Type* lock) noexcept { return Unlock(CONFUTE_ORIGINAL(name), lock, CONFUTE_PLACE); }

}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

extern "C" {

CONFUTE_LOCKS(MutexKind, pthread_mutex_, lock)
CONFUTE_UNLOCK(pthread_mutex_unlock, pthread_mutex_t)

CONFUTE_LOCKS(ReaderKind, pthread_rwlock_, rdlock)
CONFUTE_LOCKS(WriterKind, pthread_rwlock_, wrlock)
CONFUTE_UNLOCK(pthread_rwlock_unlock, pthread_rwlock_t)

CONFUTE_UNTIMED_LOCKS(SpinLockKind, pthread_spin_, lock)
CONFUTE_UNLOCK(pthread_spin_unlock, pthread_spinlock_t)

CONFUTE_LOCK(ftrylockfile, FileKind, Deadline{WaitMode::kTry}, (FILE * lock), (lock))

void flockfile(FILE* file) noexcept {
  Lock<FileKind>(file, {}, CONFUTE_PLACE, [&] { return CONFUTE_ORIGINAL(flockfile)(file), 0; });
}

void funlockfile(FILE* file) noexcept {
  Unlock([](FILE* own) { return CONFUTE_ORIGINAL(funlockfile)(own), 0; }, file, CONFUTE_PLACE);
}

int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
  NoteDestruction(mutex, CONFUTE_PLACE);
  return CONFUTE_ORIGINAL(pthread_mutex_destroy)(mutex);
}

int pthread_cond_destroy(pthread_cond_t* condition) noexcept {
  NoteDestruction(condition, CONFUTE_PLACE);
  return CONFUTE_ORIGINAL(pthread_cond_destroy)(condition);
}

int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return WaitFor(condition, mutex, {}, CONFUTE_PLACE,
                 [&] { return CONFUTE_ORIGINAL(pthread_cond_wait)(condition, mutex); });
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* time) {
  return WaitFor(condition, mutex, Deadline::At(time, ClockOf(*time)), CONFUTE_PLACE,
                 [&] { return CONFUTE_ORIGINAL(pthread_cond_timedwait)(condition, mutex, time); });
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* time) {
  return WaitFor(condition, mutex, Deadline::At(time, clock), CONFUTE_PLACE, [&] {
    return CONFUTE_ORIGINAL(pthread_cond_clockwait)(condition, mutex, clock, time);
  });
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

int pthread_once(pthread_once_t* flag, void (*run)()) { return RunOnce(flag, run, CONFUTE_PLACE); }

// These are reached through --wrap, since the C++ runtime may be linked statically. They are not
// scheduling points, since only the first case of a process calls them.
int __wrap___cxa_guard_acquire(void* guard) {
  BeginInitializer(Resource::kStaticInitializer, guard);
  const int must_initialize = __real___cxa_guard_acquire(guard);
  if (must_initialize == 0) EndInitializer(Resource::kStaticInitializer, guard);
  return must_initialize;
}

void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  EndInitializer(Resource::kStaticInitializer, guard);
}

void __wrap___cxa_guard_abort(void* guard) {
  __real___cxa_guard_abort(guard);
  EndInitializer(Resource::kStaticInitializer, guard);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

// Hooks futexes, semaphores, sleeps and clocks in a THREADS program. The standard library builds
// atomic waits, latches, barriers and futures on these.

#include <confute/internal/property.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdint>

#include "engine/threads/interpose.h"
#include "engine/threads/virtual_clock.h"

namespace confute::internal {
namespace {

int FailWith(int error) {
  errno = error;
  return -1;
}

WaitMode WaitModeFor(const timespec* time) {
  return time != nullptr ? WaitMode::kTimed : WaitMode::kForever;
}

int WaitOnFutex(const uint32_t* word, int operation, uint32_t expected, const timespec* time,
                const void* place) {
  const Step step(Action::kWait, word, place);
  if (__atomic_load_n(word, __ATOMIC_SEQ_CST) != expected) return FailWith(EAGAIN);
  if (step->Wait(Resource::kFutex, word, WaitModeFor(time))) return 0;
  if ((operation & FUTEX_CMD_MASK) == FUTEX_WAIT) {
    virtual_clock.Advance(*time);
  } else {
    const bool is_real_time = (operation & FUTEX_CLOCK_REALTIME) != 0;
    virtual_clock.AdvanceTo(is_real_time ? CLOCK_REALTIME : CLOCK_MONOTONIC, *time);
  }
  return FailWith(ETIMEDOUT);
}

// This is not a scheduling point, because whether libstdc++ calls it depends on a table keyed by
// address, which would break replay. The store just before it is a point anyway.
long WakeFutex(const uint32_t* word, size_t most) {
  const Step step;
  return static_cast<long>(step->Wake(word, most));
}

int WaitOnSemaphore(sem_t* semaphore, clockid_t clock, const timespec* time, const void* place) {
  const Step step(Action::kWait, semaphore, place);
  while (sem_trywait(semaphore) != 0) {
    if (step->Wait(Resource::kSemaphore, semaphore, WaitModeFor(time))) continue;
    virtual_clock.AdvanceTo(clock, *time);
    return FailWith(ETIMEDOUT);
  }
  return 0;
}

int Sleep(const timespec& length, const void* place) {
  const Step step(Action::kSleep, nullptr, place);
  virtual_clock.Advance(length);
  return 0;
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

long syscall(long number, ...) noexcept {
  // As the C library does, this takes six arguments however many were given.
  long words[6];
  va_list arguments;
  va_start(arguments, number);
  for (long& word : words) word = va_arg(arguments, long);
  va_end(arguments);

  long woken = 0;
  if (number == SYS_futex && IsScheduled()) {
    const auto* word = reinterpret_cast<const uint32_t*>(words[0]);
    const auto operation = static_cast<int>(words[1]);
    const auto value = static_cast<uint32_t>(words[2]);
    const int command = operation & FUTEX_CMD_MASK;
    if (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) {
      const auto* time = reinterpret_cast<const timespec*>(words[3]);
      return WaitOnFutex(word, operation, value, time, CONFUTE_PLACE);
    }
    if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) woken = WakeFutex(word, value);
  }
  return woken + CONFUTE_ORIGINAL(syscall)(number, words[0], words[1], words[2], words[3], words[4],
                                           words[5]);
}

int sem_wait(sem_t* semaphore) {
  CONFUTE_UNLESS_SCHEDULED(sem_wait, semaphore);
  return WaitOnSemaphore(semaphore, CLOCK_REALTIME, nullptr, CONFUTE_PLACE);
}

int sem_timedwait(sem_t* semaphore, const timespec* time) {
  CONFUTE_UNLESS_SCHEDULED(sem_timedwait, semaphore, time);
  return WaitOnSemaphore(semaphore, CLOCK_REALTIME, time, CONFUTE_PLACE);
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  CONFUTE_UNLESS_SCHEDULED(sem_clockwait, semaphore, clock, time);
  return WaitOnSemaphore(semaphore, clock, time, CONFUTE_PLACE);
}

int sem_trywait(sem_t* semaphore) noexcept {
  const Step step(Action::kLock, semaphore, CONFUTE_PLACE);
  return CONFUTE_ORIGINAL(sem_trywait)(semaphore);
}

int sem_post(sem_t* semaphore) noexcept {
  const Step step(Action::kNotify, semaphore, CONFUTE_PLACE);
  if (step) step->Wake(semaphore, SIZE_MAX);
  return CONFUTE_ORIGINAL(sem_post)(semaphore);
}

int sched_yield() noexcept {
  CONFUTE_UNLESS_SCHEDULED(sched_yield, );
  const Step step(Action::kYield, nullptr, CONFUTE_PLACE);
  return 0;
}

int nanosleep(const timespec* length, timespec* left) {
  CONFUTE_UNLESS_SCHEDULED(nanosleep, length, left);
  return Sleep(*length, CONFUTE_PLACE);
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  CONFUTE_UNLESS_SCHEDULED(clock_nanosleep, clock, flags, time, left);
  if ((flags & TIMER_ABSTIME) == 0) return Sleep(*time, CONFUTE_PLACE);
  const Step step(Action::kSleep, nullptr, CONFUTE_PLACE);
  virtual_clock.AdvanceTo(clock, *time);
  return 0;
}

int usleep(useconds_t microseconds) {
  CONFUTE_UNLESS_SCHEDULED(usleep, microseconds);
  return Sleep({.tv_sec = static_cast<time_t>(microseconds / 1'000'000),
                .tv_nsec = static_cast<long>(microseconds % 1'000'000 * 1'000)},
               CONFUTE_PLACE);
}

unsigned sleep(unsigned seconds) {
  CONFUTE_UNLESS_SCHEDULED(sleep, seconds);
  return Sleep({.tv_sec = static_cast<time_t>(seconds), .tv_nsec = 0}, CONFUTE_PLACE);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const Step step;
  if (!step || !VirtualClock::Covers(clock)) return CONFUTE_ORIGINAL(clock_gettime)(clock, time);
  *time = virtual_clock.Read(clock);
  return 0;
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument) noexcept {
  CONFUTE_UNLESS_SCHEDULED(pthread_create, thread, attributes, run, argument);
  ReportMisuse(
      "a scheduled call started a thread, which would run outside the schedule. Make that thread's "
      "work a call of its own, or let the threads run freely");
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

// Hooks semaphores, barriers, sleeps and clocks in a THREADS program.

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "engine/threads/case_threads.h"
#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

int WaitOnSemaphore(sem_t* semaphore, Deadline deadline, const void* place) {
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  for (bool is_first = true;; is_first = false) {
    if (deadline.mode != WaitMode::kTry) pthread_testcancel();
    const Step step;
    if (is_first) {
      step->ReachPoint(deadline.mode == WaitMode::kTry ? Action::kLock : Action::kWait, semaphore,
                       place);
    }
    if (CONFUTE_ORIGINAL(sem_trywait)(semaphore) == 0) {
      scheduler.memory().Acquire(scheduler.running().id(), semaphore);
      return 0;
    }
    if (deadline.mode == WaitMode::kTry) return -1;
    if (!scheduler.Wait(deadline.For(Resource::kSemaphore, semaphore))) {
      errno = ETIMEDOUT;
      return -1;
    }
  }
}

int WaitAtBarrier(pthread_barrier_t* barrier, const void* place) {
  const Step step(Action::kWait, barrier, place);
  // No function gives a barrier's count. It is the third word of glibc's.
  unsigned words[3];
  std::memcpy(words, barrier, sizeof(words));
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  const ThreadList waiters = scheduler.waits().WaitersOf(barrier);
  if (waiters.size() + 1 < words[2]) {
    scheduler.Wait({Resource::kBarrier, barrier});
    return 0;
  }
  const ThreadId last = scheduler.running().id();
  for (const ScheduledThread* waiter : waiters) scheduler.memory().Order(waiter->id(), last);
  for (const ScheduledThread* waiter : waiters) scheduler.memory().Order(last, waiter->id());
  scheduler.Wake(barrier, SIZE_MAX);
  return PTHREAD_BARRIER_SERIAL_THREAD;
}

// `clock` is null for a length of time.
void SleepInSchedule(const clockid_t* clock, const timespec& time, const void* place) {
  {
    const Step step(Action::kSleep, nullptr, place);
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    const VirtualClock::Duration end =
        clock != nullptr ? virtual_clock.ElapsedAt(*clock, time) : virtual_clock.ElapsedAfter(time);
    // A machine's program says itself where its threads switch.
    if (!scheduler.running().column)
      scheduler.Wait({Resource::kTime, &virtual_clock, WaitMode::kTimed, end});
    virtual_clock.MoveTo(end);
  }
  pthread_testcancel();
}

// Returns false if the C library is to do it.
bool Sleep(const timespec& length, const void* place) {
  FreeThread* const thread = own_thread.free_thread;
  if (thread != nullptr) thread->SetIdle(!own_thread.has_run_instrumented_code);
  if (thread != nullptr && own_thread.has_run_instrumented_code) {
    timespec end{};
    clock_gettime(CLOCK_REALTIME, &end);
    end = VirtualClock::Sum(end, length);
    const auto sleep_until = [&](const timespec& time) {
      const bool is_last = std::tie(end.tv_sec, end.tv_nsec) <= std::tie(time.tv_sec, time.tv_nsec);
      CONFUTE_ORIGINAL(clock_nanosleep)
      (CLOCK_REALTIME, TIMER_ABSTIME, is_last ? &end : &time, nullptr);
      return is_last;
    };
    if (WaitInSlices(sleep_until)) return true;
  }
  if (!IsScheduled()) return false;
  SleepInSchedule(nullptr, length, place);
  return true;
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

int sem_wait(sem_t* semaphore) {
  int result = 0;
  const auto wait_until = [&](const timespec& time) {
    result = CONFUTE_ORIGINAL(sem_timedwait)(semaphore, &time);
    return result == 0 || errno != ETIMEDOUT;
  };
  if (own_thread.free_thread != nullptr && WaitInSlices(wait_until)) return result;
  CONFUTE_UNLESS_SCHEDULED(sem_wait, semaphore);
  return WaitOnSemaphore(semaphore, {}, CONFUTE_PLACE);
}

int sem_timedwait(sem_t* semaphore, const timespec* time) {
  if (!IsOrGetsScheduled()) return CONFUTE_ORIGINAL(sem_timedwait)(semaphore, time);
  return WaitOnSemaphore(semaphore, Deadline::At(time), CONFUTE_PLACE);
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  if (!IsOrGetsScheduled()) return CONFUTE_ORIGINAL(sem_clockwait)(semaphore, clock, time);
  return WaitOnSemaphore(semaphore, Deadline::At(time, clock), CONFUTE_PLACE);
}

int sem_trywait(sem_t* semaphore) noexcept {
  CONFUTE_UNLESS_SCHEDULED(sem_trywait, semaphore);
  return WaitOnSemaphore(semaphore, {WaitMode::kTry}, CONFUTE_PLACE);
}

int sem_post(sem_t* semaphore) noexcept {
  const Step step(Action::kNotify, semaphore, CONFUTE_PLACE);
  if (step) step->Release(semaphore);
  return CONFUTE_ORIGINAL(sem_post)(semaphore);
}

int pthread_barrier_wait(pthread_barrier_t* barrier) noexcept {
  CONFUTE_UNLESS_SCHEDULED(pthread_barrier_wait, barrier);
  return WaitAtBarrier(barrier, CONFUTE_PLACE);
}

int sched_yield() noexcept {
  if (!IsOrGetsScheduled()) return CONFUTE_ORIGINAL(sched_yield)();
  const Step step(Action::kYield, nullptr, CONFUTE_PLACE);
  return 0;
}

int nanosleep(const timespec* length, timespec* left) {
  return Sleep(*length, CONFUTE_PLACE) ? 0 : CONFUTE_ORIGINAL(nanosleep)(length, left);
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  if ((flags & TIMER_ABSTIME) == 0) {
    if (Sleep(*time, CONFUTE_PLACE)) return 0;
  } else if (IsOrGetsScheduled()) {
    SleepInSchedule(&clock, *time, CONFUTE_PLACE);
    return 0;
  }
  return CONFUTE_ORIGINAL(clock_nanosleep)(clock, flags, time, left);
}

int usleep(useconds_t microseconds) {
  const timespec length = {.tv_sec = static_cast<time_t>(microseconds / 1'000'000),
                           .tv_nsec = static_cast<long>(microseconds % 1'000'000 * 1'000)};
  return Sleep(length, CONFUTE_PLACE) ? 0 : CONFUTE_ORIGINAL(usleep)(microseconds);
}

unsigned sleep(unsigned seconds) {
  const timespec length = {.tv_sec = static_cast<time_t>(seconds), .tv_nsec = 0};
  return Sleep(length, CONFUTE_PLACE) ? 0 : CONFUTE_ORIGINAL(sleep)(seconds);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (own_thread.may_begin_schedule && virtual_clock.is_ahead()) BeginScheduleOfCase();
  const Step step;
  if (!step || !VirtualClock::Covers(clock)) return CONFUTE_ORIGINAL(clock_gettime)(clock, time);
  *time = virtual_clock.Read(clock);
  return 0;
}

// These do not call the one above by themselves.
int gettimeofday(timeval* time, void* zone) noexcept {
  const int result = CONFUTE_ORIGINAL(gettimeofday)(time, zone);
  timeval* const volatile out = time;  // It is declared as never null, but may be.
  if (timespec now{}; result == 0 && out != nullptr && clock_gettime(CLOCK_REALTIME, &now) == 0)
    *out = {.tv_sec = now.tv_sec, .tv_usec = now.tv_nsec / 1000};
  return result;
}

int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

time_t time(time_t* out) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return out != nullptr ? *out = now.tv_sec : now.tv_sec;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

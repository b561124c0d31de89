// Helps to replace functions of the C library. A definition in the program takes precedence over
// the library's own, even for the calls that libstdc++.so makes.
#pragma once

#include <confute/internal/scheduler.h>
#include <dlfcn.h>

#include <ctime>

#include "engine/threads/outside_threads.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/thread_locals.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
// The linker defines these around the program.
extern const char __executable_start[];
extern const char _end[];
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {

// Uses no lock and no guarded static, since it may be looking up the functions that those need.
inline void* FindOriginal(void*& cache, const char* name, bool is_versioned = true) {
  void* function = __atomic_load_n(&cache, __ATOMIC_RELAXED);
  if (function != nullptr) return function;
  const Step step;
  // In older glibc, plain dlsym returns the obsolete condition variables from before this version.
  if (is_versioned) function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
  if (function == nullptr) function = dlsym(RTLD_NEXT, name);
  __atomic_store_n(&cache, function, __ATOMIC_RELAXED);
  return function;
}

[[gnu::always_inline]] inline bool IsScheduled() { return this_scheduler != nullptr; }

// For hooks in which a thread that was started before the case can stop.
[[gnu::always_inline]] inline bool IsOrGetsScheduled() {
  FreeThread* const thread = own_thread.free_thread;
  return IsScheduled() || (thread != nullptr && thread->is_wanted() && own_thread.locks.empty() &&
                           thread->TryToEnterSchedule());
}

inline bool IsInProgram(const volatile void* address) {
  return +__executable_start <= address && address < +_end;
}

// When a wait gives up.
struct Deadline {
  WaitMode mode = WaitMode::kForever;
  clockid_t clock = CLOCK_REALTIME;
  const timespec* time = nullptr;

  static Deadline At(const timespec* time, clockid_t clock = CLOCK_REALTIME) {
    return {time != nullptr ? WaitMode::kTimed : WaitMode::kForever, clock, time};
  }

  // Call it within a Step.
  Awaited For(Resource resource, const volatile void* object) const {
    return {resource, const_cast<const void*>(object), mode,
            time != nullptr ? virtual_clock.ElapsedAt(clock, *time) : VirtualClock::Duration()};
  }
};

// For a real wait that cannot be woken without effect. `wait_until` is given short deadlines, and
// returns false when one passes. Returns false if the thread has been scheduled meanwhile.
template <class WaitUntil>
bool WaitInSlices(WaitUntil wait_until) {
  constexpr long kSecond = 1'000'000'000;
  while (!IsOrGetsScheduled()) {
    timespec time{};
    clock_gettime(CLOCK_REALTIME, &time);
    const long nanoseconds = time.tv_nsec + kSecond / 200;
    if (wait_until(timespec{time.tv_sec + nanoseconds / kSecond, nanoseconds % kSecond}))
      return true;
  }
  return false;
}

}  // namespace confute::internal

// The C library's function of this name.
#define CONFUTE_ORIGINAL(name)                                                               \
  ([] {                                                                                      \
    static constinit void* cache = nullptr;                                                  \
    return reinterpret_cast<decltype(&name)>(confute::internal::FindOriginal(cache, #name)); \
  }())

// Outside a schedule, leaves the call to the C library.
#define CONFUTE_UNLESS_SCHEDULED(name, ...) \
  if (!confute::internal::IsScheduled()) return CONFUTE_ORIGINAL(name)(__VA_ARGS__)

#define CONFUTE_PLACE __builtin_return_address(0)

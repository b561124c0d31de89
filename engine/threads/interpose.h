// Helps to replace functions of the C library. A definition in the program takes precedence over
// the library's own, even for the calls that libstdc++.so makes.
#pragma once

#include <confute/internal/scheduler.h>
#include <dlfcn.h>

#include <atomic>

namespace confute::internal {

// Uses no lock and no guarded static, since it may be looking up the functions that those need.
inline void* FindOriginal(std::atomic<void*>& cache, const char* name) {
  void* function = cache.load(std::memory_order_relaxed);
  if (function != nullptr) return function;
  const Step step;
  // In older glibc, plain dlsym returns the obsolete condition variables from before this version.
  function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
  if (function == nullptr) function = dlsym(RTLD_NEXT, name);
  cache.store(function, std::memory_order_relaxed);
  return function;
}

inline bool IsScheduled() { return this_scheduler != nullptr; }

}  // namespace confute::internal

// The C library's function of this name.
#define CONFUTE_ORIGINAL(name)                                                               \
  ([] {                                                                                      \
    static constinit std::atomic<void*> cache = nullptr;                                     \
    return reinterpret_cast<decltype(&name)>(confute::internal::FindOriginal(cache, #name)); \
  }())

// Outside a schedule, leaves the call to the C library.
#define CONFUTE_UNLESS_SCHEDULED(name, ...) \
  if (!confute::internal::IsScheduled()) return CONFUTE_ORIGINAL(name)(__VA_ARGS__)

#define CONFUTE_PLACE __builtin_return_address(0)

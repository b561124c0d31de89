// Wraps a function of a prebuilt library that synchronizes in ways that we cannot see. We assume
// the most that it could do: it releases its object on entry, and acquires it on return.
#pragma once

#include <cstdint>

#include "engine/threads/interpose.h"

namespace confute::internal {

class OpaqueCall {
 public:
  OpaqueCall(uintptr_t object, bool is_shared, const void* place)
      : object_(reinterpret_cast<const void*>(object)), is_shared_(is_shared) {
    if (const Step step{Action::kLock, object_, place}) {
      ThreadScheduler& scheduler = ThreadScheduler::Get();
      scheduler.memory().Release(scheduler.running().id(), object_, is_shared_);
      scheduler.memory().ReleaseToAllAtomics(scheduler.running().id());
    }
    ++own_thread.unchecked;  // It may call the user's code under a lock that we do not know of.
  }
  OpaqueCall(const OpaqueCall&) = delete;
  OpaqueCall& operator=(const OpaqueCall&) = delete;

  ~OpaqueCall() {
    --own_thread.unchecked;
    if (const Step step{}) {
      ThreadScheduler& scheduler = ThreadScheduler::Get();
      scheduler.memory().Acquire(scheduler.running().id(), object_, is_shared_);
    }
  }

 private:
  const void* object_;
  bool is_shared_;
};

}  // namespace confute::internal

// For the linker's --wrap. The function's arguments and result must fit in integer registers.
// `object` is `a` or `b`, for its first or second argument.
#define CONFUTE_WRAP_OPAQUE(symbol, object, is_shared)                                        \
  extern "C" uintptr_t __real_##symbol(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, \
                                       uintptr_t);                                            \
  extern "C" uintptr_t __wrap_##symbol(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d,    \
                                       uintptr_t e, uintptr_t f) {                            \
    const confute::internal::OpaqueCall call(object, is_shared, CONFUTE_PLACE);               \
    return __real_##symbol(a, b, c, d, e, f);                                                 \
  }

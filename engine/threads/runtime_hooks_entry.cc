// The C++ runtime counts some references where we cannot see it. Whichever thread drops the last
// one runs a destructor, which would seem to race with the other threads' uses.

#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

// Nothing tells which exception a handler has, so one object stands for them all.
constinit char all_exceptions = 0;

void DropReference(const void* object) {
  if (const Step step{}) {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.memory().Acquire(scheduler.running().id(), object);
    scheduler.memory().Release(scheduler.running().id(), object);
  }
}

}  // namespace
}  // namespace confute::internal

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define CONFUTE_WRAP_DROP(symbol, object)         \
  [[gnu::weak]] void __real_##symbol(void* self); \
  void __wrap_##symbol(void* self) {              \
    confute::internal::DropReference(object);     \
    __real_##symbol(self);                        \
  }

// cmake/threads.cmake lists them too.
extern "C" {
CONFUTE_WRAP_DROP(__cxa_end_catch, &confute::internal::all_exceptions)
CONFUTE_WRAP_DROP(_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv,
                  &confute::internal::all_exceptions)
CONFUTE_WRAP_DROP(_ZNSt13exception_ptrD1Ev, &confute::internal::all_exceptions)
CONFUTE_WRAP_DROP(_ZNSt3__119__shared_weak_count14__release_weakEv, self)
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

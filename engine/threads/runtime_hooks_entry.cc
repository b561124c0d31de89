// The C++ runtime does some atomic operations where we cannot see them. Whichever thread drops the
// last reference runs a destructor, which would seem to race with the other threads' uses.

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
#define CONFUTE_WRAP(symbol, note)                \
  [[gnu::weak]] void __real_##symbol(void* self); \
  void __wrap_##symbol(void* self) {              \
    using namespace confute::internal;            \
    note;                                         \
    __real_##symbol(self);                        \
  }

// cmake/threads.cmake lists them too.
extern "C" {
CONFUTE_WRAP(__cxa_end_catch, DropReference(&all_exceptions))
CONFUTE_WRAP(_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv, DropReference(&all_exceptions))
CONFUTE_WRAP(_ZNSt13exception_ptrD1Ev, DropReference(&all_exceptions))
CONFUTE_WRAP(_ZNSt3__119__shared_weak_count14__release_weakEv, DropReference(self))
CONFUTE_WRAP(_ZNSt13__future_base13_State_baseV211_Make_ready6_M_setEv,
             own_thread.signals_at_exit = true)
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

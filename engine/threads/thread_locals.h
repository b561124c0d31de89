// What the hooks note about each thread, whether or not it is scheduled yet.
#pragma once

#include <confute/internal/scheduler.h>

#include <cstdint>

#include "engine/threads/call_stack.h"

namespace confute::internal {

class FreeThread;

// The locks that a thread took outside the schedule. The scheduler takes them over with the thread.
class HeldLocks {
 public:
  struct Lock {
    Resource resource;
    const void* object;
  };

  [[gnu::always_inline]] void Add(Resource resource, const volatile void* object) {
    if (size_ < kCapacity) locks_[size_++] = {resource, const_cast<const void*>(object)};
  }
  [[gnu::always_inline]] void Remove(const volatile void* object) {
    for (uint32_t i = size_; i-- > 0;) {
      if (locks_[i].object != object) continue;
      locks_[i] = locks_[--size_];
      return;
    }
  }
  void Clear() { size_ = 0; }

  const Lock* begin() const { return locks_; }
  const Lock* end() const { return locks_ + size_; }
  bool empty() const { return size_ == 0; }

 private:
  static constexpr uint32_t kCapacity = 16;

  uint32_t size_ = 0;
  Lock locks_[kCapacity] = {};
};

struct ThreadLocals {
  FreeThread* free_thread = nullptr;  // Set until the thread is scheduled, if it may ever be.
  // Set on a case's own thread until it starts another. Until then there is nothing to schedule.
  bool may_begin_schedule = false;
  bool has_run_instrumented_code = false;
  bool signals_at_exit = false;  // The C++ runtime will then make a future ready, unseen.
  // How deep the thread is in each kind of region.
  uint32_t static_initializers = 0;
  int32_t unchecked = 0;
  HeldLocks locks;
  CallStack calls;
};

inline constinit thread_local ThreadLocals own_thread;

}  // namespace confute::internal

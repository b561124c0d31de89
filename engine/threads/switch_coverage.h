// Turns interleavings into coverage. Two schedules of one program mostly reach the same edges, so
// without this the fuzzer would keep neither to build on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/schedule/decision.h"

namespace confute::internal {

class SwitchCoverage {
 public:
  void Reset() {
    start_ = ++clock_;
    calls_.clear();
  }

  void NoteSwitch(const void* place);
  void NoteStaleAccess(const void* place);

  void BeginCall(ThreadId thread) { CallOf(thread) = {++clock_, 0}; }
  void EndCall(ThreadId thread) { CallOf(thread) = {}; }

  // Counts the pair of places when a thread meets what another has written. Within a machine's
  // call, it also counts when another thread writes what the call has read. There only accesses
  // since the call began count, each together with the one before.
  void NoteAccess(ThreadId thread, const volatile void* object, const void* place, bool may_write);

 private:
  struct Call {
    uint64_t start = UINT64_MAX;
    uint64_t last_interference = 0;
  };
  struct Access {
    const volatile void* object;
    const void* place;
    ThreadId thread;
    uint64_t time;
  };
  struct Cell {
    Access read;
    Access write;
  };

  Call& CallOf(ThreadId thread) {
    if (thread >= calls_.size()) calls_.resize(thread + 1);
    return calls_[thread];
  }
  void NoteInterference(ThreadId thread, const Access& earlier, const Access& later);

  uint64_t clock_ = 0;  // It is never reset, so the cells need no clearing.
  uint64_t start_ = 0;
  std::vector<Call> calls_;
  Cell cells_[4096] = {};
};

}  // namespace confute::internal

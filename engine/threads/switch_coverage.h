// Turns interleavings into coverage. Two schedules of one program mostly reach the same edges, so
// without this the fuzzer would keep neither to build on.
#pragma once

#include <confute/internal/threads.h>

#include <cstddef>
#include <cstdint>

namespace confute::internal {

class SwitchCoverage {
 public:
  void NoteSwitch(const void* place);

  void BeginCall(size_t thread) { calls_[thread] = {++clock_, 0}; }
  void EndCall(size_t thread) { calls_[thread].start = UINT64_MAX; }

  // Records an interference when a call touches what another thread has written since the call
  // began, or when another thread writes what the call has read. The counter is chosen by the
  // places of both accesses, and by the call's previous interference.
  void NoteAccess(size_t thread, const volatile void* object, const void* place, bool may_write);

 private:
  struct Call {
    uint64_t start = UINT64_MAX;
    uint64_t last_interference = 0;
  };
  struct Access {
    const volatile void* object;
    const void* place;
    size_t thread;
    uint64_t time;
  };
  struct Cell {
    Access read;
    Access write;
  };

  void NoteInterference(size_t thread, const Access& earlier, const Access& later);

  uint64_t clock_ = 0;  // It is never reset, so accesses of earlier cases predate every call.
  Call calls_[kMaxThreads];
  Cell cells_[4096] = {};
};

}  // namespace confute::internal

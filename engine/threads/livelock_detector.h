// Tells threads that will never get on from those that only take long.
//
// A finite loop keeps its count somewhere. So threads are in a livelock only if none has written or
// read anything new for long, and each has come back to the very same registers and stack.
#pragma once

#include <chrono>
#include <cstdint>

#include "absl/container/flat_hash_set.h"
#include "engine/threads/scheduled_thread.h"

namespace confute::internal {

class LivelockDetector {
 public:
  void NoteProgress() {
    polls_ = pauses_ = 0;
    ++stretch_;
  }
  void NotePoll() { ++polls_; }
  void NoteYield() { ++pauses_; }
  void NoteTimeout() { pauses_ += kYieldsPerTimeout; }
  // Call it on the thread itself, below the hook that the code at `place` has called.
  void NoteSpin(const ScheduledThread& thread, const void* place);

  // It changes whenever a thread gets on.
  uint64_t stretch() const { return stretch_; }
  bool IsLooping(const ScheduledThread& thread) const {
    return polls_ >= kLeastPolls && looping_.contains(thread.id());
  }
  bool HasPausedOften() const { return pauses_ >= kMostPauses / 1024; }
  // Waits last longer and longer while no thread gets on, so that a loop with a deadline ends.
  std::chrono::milliseconds Overshoot() const {
    const uint64_t thousands = pauses_ / kYieldsPerTimeout / 1024;
    return std::chrono::milliseconds(thousands * thousands);
  }
  // A loop that backs off, or that reads the clock, never repeats a state. But it says that it
  // waits.
  bool HasPausedWithoutEnd() const { return pauses_ >= kMostPauses; }

 private:
  static constexpr uint64_t kLeastPolls = 1 << 20;
  static constexpr uint64_t kMostPauses = 1 << 22;
  static constexpr uint64_t kYieldsPerTimeout = 16;

  uint64_t polls_ = 0;
  uint64_t pauses_ = 0;
  uint64_t stretch_ = 0;
  uint64_t stretch_of_states_ = 0;
  absl::flat_hash_set<uint64_t> states_;
  absl::flat_hash_set<ThreadId> looping_;
};

}  // namespace confute::internal

// What one thread knows of the others, as a time for each.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "engine/schedule/decision.h"

namespace confute::internal {

// A moment in one thread. Its time counts from 1, and advances whenever it releases.
struct Epoch {
  ThreadId thread;
  uint32_t time;
};

// It keeps two orders. Happens-before decides what is a race. Visibility, which includes it,
// decides which stores are too old to read; seq_cst fences add to that one only.
class VectorClock {
 public:
  bool HappensAfter(Epoch epoch) const { return epoch.time <= At(epoch.thread).happened; }
  bool Sees(Epoch epoch) const { return epoch.time <= At(epoch.thread).visible; }
  // seq_cst operations are numbered from 1, in their single order.
  bool SeesSequential(uint32_t number) const { return number <= sequential_; }
  Epoch EpochOf(ThreadId thread) const { return {thread, At(thread).happened}; }

  void Tick(ThreadId thread) {
    Grow(thread + 1);
    times_[thread].visible = ++times_[thread].happened;
  }
  void SeeSequential(uint32_t number) { sequential_ = std::max(sequential_, number); }

  void See(const VectorClock& other) {
    Grow(other.times_.size());
    for (size_t i = 0; i < other.times_.size(); ++i)
      times_[i].visible = std::max(times_[i].visible, other.times_[i].visible);
    SeeSequential(other.sequential_);
  }
  void Join(const VectorClock& other) {
    See(other);
    for (size_t i = 0; i < other.times_.size(); ++i)
      times_[i].happened = std::max(times_[i].happened, other.times_[i].happened);
  }

 private:
  struct Times {
    uint32_t happened = 0;
    uint32_t visible = 0;
  };

  Times At(ThreadId thread) const { return thread < times_.size() ? times_[thread] : Times(); }
  void Grow(size_t size) {
    if (times_.size() < size) times_.resize(size);
  }

  absl::InlinedVector<Times, 5> times_;
  uint32_t sequential_ = 0;
};

}  // namespace confute::internal

// Tells when a thread should give way, because it seems to be waiting in a loop. A wrong guess
// costs only a switch that the schedule did not ask for.
#pragma once

#include <confute/internal/scheduler.h>

#include <algorithm>
#include <cstdint>

namespace confute::internal {

class SpinDetector {
 public:
  // Returns whether the action only looks again at what the thread has just looked at.
  bool Note(Action action, const volatile void* object) {
    ++points_in_turn_;
    // An exchange or a lock is most often how a spinning thread looks.
    if (action == Action::kWrite || action == Action::kStore || action == Action::kUpdate) {
      reads_ = repeats_ = 0;
      return false;
    }
    const auto end = recent_ + std::min(reads_, kRemembered);
    if (std::find(recent_, end, object) != end) {
      ++repeats_;
      return true;
    }
    recent_[reads_++ % kRemembered] = object;
    repeats_ = 0;
    return false;
  }

  bool is_spinning() const { return repeats_ >= tolerance_; }
  // A loop that writes as it waits is caught only by its length.
  bool should_give_way() const { return is_spinning() || points_in_turn_ >= kLongestTurn; }

  // Each turn in one call may spin longer than the last, so that a livelock takes few switches.
  void GiveWay() {
    tolerance_ = std::min(2 * tolerance_, kLongestTurn);
    points_in_turn_ = repeats_ = 0;
  }

 private:
  static constexpr uint32_t kRemembered = 8;
  static constexpr uint32_t kLongestTurn = 4096;

  const volatile void* recent_[kRemembered];
  uint32_t reads_ = 0;
  uint32_t repeats_ = 0;
  uint32_t tolerance_ = 16;
  uint32_t points_in_turn_ = 0;
};

}  // namespace confute::internal

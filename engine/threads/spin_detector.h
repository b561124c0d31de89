// Tells when a thread should give way, because it seems to be waiting in a loop. A wrong guess
// costs only a switch that the schedule did not ask for.
#pragma once

#include <confute/internal/scheduler.h>

#include <algorithm>
#include <cstdint>

namespace confute::internal {

inline bool OnlyReads(Action action) { return action == Action::kRead || action == Action::kLoad; }

class SpinDetector {
 public:
  // Returns whether the action only rereads an object that the thread has just read.
  bool Note(Action action, const volatile void* object) {
    ++points_in_turn_;
    // Exchanges and locks do not count as writes, since spin loops usually poll with them.
    if (action == Action::kWrite || action == Action::kStore || action == Action::kUpdate) {
      // The last spin was a real wait if it ended as soon as the thread had given way.
      if (points_in_turn_ < kLeastTolerance) tolerance_ = kLeastTolerance;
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
  // A wait loop that also writes is detected only by the length of its turn.
  bool should_give_way() const { return is_spinning() || points_in_turn_ >= kLongestTurn; }

  // Each turn may spin twice as long as the last, so that a livelock needs few switches.
  void GiveWay() {
    tolerance_ = std::min(2 * tolerance_, kLongestTurn);
    points_in_turn_ = repeats_ = 0;
  }

 private:
  static constexpr uint32_t kRemembered = 8;
  static constexpr uint32_t kLeastTolerance = 16;
  static constexpr uint32_t kLongestTurn = 4096;

  const volatile void* recent_[kRemembered] = {};
  uint32_t reads_ = 0;
  uint32_t repeats_ = 0;
  uint32_t tolerance_ = kLeastTolerance;
  uint32_t points_in_turn_ = 0;
};

}  // namespace confute::internal

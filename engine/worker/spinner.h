// Polls a pipe for a moment before the caller sleeps on it. Runners and workers both do so, since
// most cases take less time than an idle core needs to wake up.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/support/clock.h"
#include "engine/support/files.h"

namespace confute::internal {

class Spinner {
 public:
  // Returns whether `fd` became ready. With slow cases or busy cores it seldom does, so each miss
  // makes it skip more of the next calls.
  bool Await(int fd) {
    if (skips_left_ > 0) {
      --skips_left_;
      return false;
    }
    for (const auto deadline = Clock::now() + kSpinTime; Clock::now() < deadline;) {
      if (PollForInput(fd, 0) <= 0) continue;
      skips_after_miss_ -= (skips_after_miss_ + 7) / 8;
      return true;
    }
    skips_left_ = skips_after_miss_;
    skips_after_miss_ = std::min(2 * skips_after_miss_ + 1, kMaxSkips);
    return false;
  }

 private:
  static constexpr Duration kSpinTime = std::chrono::microseconds(150);
  static constexpr uint32_t kMaxSkips = 128;

  uint32_t skips_left_ = 0;
  uint32_t skips_after_miss_ = 0;
};

}  // namespace confute::internal

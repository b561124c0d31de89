// Notices a run that takes far longer than its counters suggest, as when it clears a huge block.
//
// Other costs are counted and not timed, so that a seeded run repeats. This too ignores a quick run
// and time spent waiting for a core, and it reads the slow CPU clock only when the coarse one
// ticks.
#pragma once

#include <chrono>
#include <ctime>

#include "engine/support/clock.h"

namespace confute::internal {

class SlowRunTimer {
 public:
  void Start() {
    const Duration now = Read(CLOCK_MONOTONIC_COARSE);
    if (now != tick_) cpu_at_tick_ = Read(CLOCK_THREAD_CPUTIME_ID);
    tick_ = now;
  }
  // The CPU time since Start, or zero if that was short.
  Duration Stop() const {
    if (Read(CLOCK_MONOTONIC_COARSE) - tick_ < kSlowRun) return {};
    const Duration used = Read(CLOCK_THREAD_CPUTIME_ID) - cpu_at_tick_;
    return used < kSlowRun ? Duration() : used;
  }

 private:
  static constexpr Duration kSlowRun = std::chrono::milliseconds(20);

  static Duration Read(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  Duration tick_{};
  Duration cpu_at_tick_{};
};

}  // namespace confute::internal

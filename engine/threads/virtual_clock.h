// The time that scheduled calls see. It moves only when they read it, sleep or time out, so their
// deadlines fall at the same point in every run, and cost no waiting.
#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <optional>

namespace confute::internal {

class VirtualClock {
 public:
  using Duration = std::chrono::nanoseconds;

  // Returns whether this is a clock of elapsed time. Clocks of CPU time stay real.
  static bool Covers(clockid_t clock) {
    return clock >= 0 && clock <= CLOCK_BOOTTIME && clock != CLOCK_PROCESS_CPUTIME_ID &&
           clock != CLOCK_THREAD_CPUTIME_ID;
  }

  timespec Read(clockid_t clock) {
    // Each reading advances the time, so that a loop which only polls the clock ends.
    elapsed_ += std::chrono::microseconds(10);
    const Duration now = StartOf(clock) + elapsed_;
    return {.tv_sec = static_cast<time_t>(now / kSecond),
            .tv_nsec = static_cast<long>((now % kSecond).count())};
  }

  void Advance(const timespec& length) { MoveTo(elapsed_ + ToDuration(length)); }
  void AdvanceTo(clockid_t clock, const timespec& time) {
    if (Covers(clock)) MoveTo(ToDuration(time) - StartOf(clock));
  }

 private:
  static constexpr Duration kSecond = std::chrono::seconds(1);
  // Times are capped, so that sums cannot overflow even for a deadline that stands for "never".
  static constexpr Duration kLongest = Duration::max() / 3;

  static Duration ToDuration(const timespec& time) {
    return std::clamp<int64_t>(time.tv_sec, 0, kLongest / kSecond) * kSecond +
           Duration(time.tv_nsec);
  }

  void MoveTo(Duration elapsed) { elapsed_ = std::max(elapsed_, std::min(elapsed, kLongest)); }

  Duration StartOf(clockid_t clock) {
    std::optional<Duration>& start = starts_[clock];
    if (timespec now{}; !start && clock_gettime(clock, &now) == 0) start = ToDuration(now);
    return start.value_or(Duration());
  }

  std::optional<Duration> starts_[CLOCK_BOOTTIME + 1];
  Duration elapsed_{};
};

// Each schedule resets it. Use it only within a Step, where clock_gettime reads the real clocks.
inline constinit VirtualClock virtual_clock;

}  // namespace confute::internal

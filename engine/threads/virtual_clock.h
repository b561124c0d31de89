// The time that scheduled threads see. It moves only when they read it, sleep or time out, so their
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

  // Goes on from the time that has been seen, since a static may remember it. Only after decades
  // does it go back to the real time, so as not to overflow.
  void Restart() {
    const Duration lead = lead_ + elapsed_;
    *this = {};
    if (lead < kLongest / 4) lead_ = lead;
  }
  bool is_ahead() const { return lead_ + elapsed_ > Duration(); }

  timespec Read(clockid_t clock) {
    // Each reading advances the time, so that a loop which only polls the clock ends.
    elapsed_ += std::chrono::microseconds(10);
    return ToTimespec(StartOf(clock) + elapsed_);
  }

  Duration elapsed() const { return elapsed_; }
  Duration ElapsedAfter(const timespec& length) const { return elapsed_ + ToDuration(length); }
  Duration ElapsedAt(clockid_t clock, const timespec& time) {
    return Covers(clock) ? ToDuration(time) - StartOf(clock) : elapsed_;
  }
  void MoveTo(Duration elapsed) { elapsed_ = std::max(elapsed_, std::min(elapsed, kLongest)); }

  static timespec Sum(const timespec& a, const timespec& b) {
    return ToTimespec(ToDuration(a) + ToDuration(b));
  }

 private:
  static constexpr Duration kSecond = std::chrono::seconds(1);
  // Times are capped, so that sums cannot overflow even for a deadline that stands for "never".
  static constexpr Duration kLongest = Duration::max() / 3;

  static timespec ToTimespec(Duration time) {
    return {.tv_sec = static_cast<time_t>(time / kSecond),
            .tv_nsec = static_cast<long>((time % kSecond).count())};
  }
  static Duration ToDuration(const timespec& time) {
    return std::clamp<int64_t>(time.tv_sec, 0, kLongest / kSecond) * kSecond +
           Duration(time.tv_nsec);
  }

  Duration StartOf(clockid_t clock) {
    std::optional<Duration>& start = starts_[clock];
    if (timespec now{}; !start && clock_gettime(clock, &now) == 0) start = ToDuration(now) + lead_;
    return start.value_or(Duration());
  }

  std::optional<Duration> starts_[CLOCK_BOOTTIME + 1];
  Duration lead_{};
  Duration elapsed_{};
};

// Use it only within a Step, where clock_gettime reads the real clocks.
inline constinit VirtualClock virtual_clock;

}  // namespace confute::internal

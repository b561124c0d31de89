// Makes the random decisions of a schedule. The seed chooses the way of sampling too, since each
// way finds some bugs far sooner than the others do.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/schedule/decision.h"
#include "engine/support/random.h"

namespace confute::internal {

// A thread that could run next.
struct ThreadOption {
  ThreadId thread;
  const volatile void* object = nullptr;  // What it is about to act on, if that is known.
  const void* place = nullptr;
  bool is_main = false;  // It is not just now one of a machine's threads.
  bool only_reads = false;
  bool must_time_out = false;
};

class ScheduleSampler {
 public:
  enum class Method : uint8_t {
    // Runs the thread with the highest priority, and demotes it at a few steps. This is PCT, of
    // Burckhardt and others (ASPLOS 2010).
    kPriorities,
    // Gives each pending operation a priority, which is drawn again when one that conflicts with it
    // has run. This is POS, of Yuan and others (CAV 2018).
    kPartialOrder,
    // Like the first, but the steps are where a thread acts on what it has just looked at, or takes
    // a second lock. Most lost updates and deadlocks need a switch there.
    kWindows,
    kFewDecisions,  // Departs from the default at a few steps only.
    kRandomWalk,
  };

  // Why there is a choice of threads.
  enum class Occasion : uint8_t { kPlainAccess, kOperation, kOperationInWindow, kStop, kSpin };

  static constexpr uint32_t kLongestHorizon = 8192;

  explicit ScheduleSampler(std::string_view seed);

  Method method() const { return method_; }
  // The few steps at which two of the methods act lie among this many.
  uint32_t horizon() const { return horizon_; }
  uint32_t depth() const { return depth_; }
  // That can matter only where a data race is suppressed.
  bool switches_at_plain_accesses() const { return switches_at_plain_accesses_; }

  // `options` has `usual`, and at least one more.
  ThreadId ChooseThread(std::span<const ThreadOption> options, ThreadId running, ThreadId usual,
                        Occasion occasion);
  // Zero is the default, and `count` is at least two.
  uint32_t ChooseValue(Decision::Topic topic, uint32_t count);

 private:
  static constexpr uint32_t kMaxDepth = 4;

  bool TakeStep();
  int64_t NewPriority() { return static_cast<int64_t>(random_.Next() >> 1); }
  const ThreadOption* Highest(std::span<const ThreadOption> options);
  ThreadId AnyOther(std::span<const ThreadOption> options, ThreadId usual);
  bool MayRun(const ThreadOption& option) const {
    return (times_out_ || !option.must_time_out) && option.thread != spinner_;
  }

  Random random_;
  Method method_;
  uint32_t horizon_;
  uint32_t depth_;
  std::array<uint32_t, kMaxDepth> chosen_steps_{};
  // Each is "one in this many", or zero for never.
  uint32_t switch_odds_;
  uint32_t stale_odds_;
  uint32_t spurious_odds_;
  // How often a spinning thread may yet go on. Many spin for a while, and only then sleep.
  uint32_t spins_left_;
  bool times_out_;
  // Until the main thread first stops, so that the threads which it starts last get their chance.
  bool lets_main_run_;
  bool switches_at_plain_accesses_;

  uint32_t step_ = 0;
  std::optional<ThreadId> spinner_;  // The thread that must give way in this step.
  std::vector<int64_t> priorities_;
  int64_t lowest_priority_ = 0;
};

// A seed also chooses how far its few switches are spread. Returns one that suits this many steps.
std::string SeedForSteps(uint32_t steps, Random& random);

}  // namespace confute::internal

// Makes the random decisions of a schedule. The seed chooses the way of sampling too, since each
// way finds some bugs far sooner than the others do.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/support/random.h"
#include "engine/threads/decision.h"

namespace confute::internal {

// A thread that could run next.
struct ThreadOption {
  ThreadId thread;
  const volatile void* object;  // What it is about to act on, if that is known.
  bool only_reads;
  bool must_time_out;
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
    kFewDecisions,  // Departs from the default at a few steps only.
    kRandomWalk,    // The only one that also switches at plain accesses.
  };

  // Why there is a choice of threads.
  enum class Occasion : uint8_t { kPlainAccess, kOperation, kStop, kSpin };

  explicit ScheduleSampler(std::string_view seed);

  Method method() const { return method_; }
  // The few steps at which two of the methods act lie among this many.
  uint32_t horizon() const { return horizon_; }
  uint32_t depth() const { return depth_; }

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
  bool MayRun(const ThreadOption& option) const { return times_out_ || !option.must_time_out; }

  Random random_;
  Method method_;
  uint32_t horizon_;
  uint32_t depth_;
  std::array<uint32_t, kMaxDepth> chosen_steps_{};
  // Each is "one in this many", or zero for never.
  uint32_t switch_odds_;
  uint32_t stale_odds_;
  uint32_t spurious_odds_;
  bool times_out_;

  uint32_t step_ = 0;
  std::vector<int64_t> priorities_;
  int64_t lowest_priority_ = 0;
};

}  // namespace confute::internal

// Answers the scheduler's questions from the words of a case.
//
// Except for the fuzzer, it records the case's schedule anew, as the decisions that were really
// made. So a failure that a seed has found reaches the shrinker as a list of switches.
#pragma once

#include <confute/internal/chooser.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/schedule/decision.h"
#include "engine/schedule/sampler.h"

namespace confute::internal {

class Schedule {
 public:
  using Occasion = ScheduleSampler::Occasion;

  // Until this is called, and after End, everything goes by default.
  void Begin(Chooser& chooser);
  // Returns how many choices there were.
  uint32_t End();

  // Plain accesses are many, so the scheduler asks this before it lists its options.
  bool MaySwitchAtPlainAccess(const ThreadPosition& at) {
    return SamplesPlainAccesses() || Written(at, Decision::Topic::kNextThread);
  }
  // `options` are in the order of their ids, and include `usual`.
  ThreadId ChooseThread(const ThreadPosition& at, std::span<const ThreadOption> options,
                        ThreadId usual, Occasion occasion);
  // The caller does this for a thread that is not the usual one.
  void Record(const Decision& decision);
  // Returns a number below `count`.
  uint32_t ChooseValue(const ThreadPosition& at, Decision::Topic topic, uint32_t count);

 private:
  bool SamplesPlainAccesses() const { return sampler_ && sampler_->switches_at_plain_accesses(); }
  std::optional<uint32_t> Written(const ThreadPosition& at, Decision::Topic topic) const;
  void TakeStep();

  Chooser* chooser_ = nullptr;
  std::string text_;
  ScheduleWords words_;  // The decisions are in the order of their positions.
  size_t next_seed_ = 0;
  std::optional<ScheduleSampler> sampler_;
  uint32_t steps_ = 0;
  uint32_t decisions_ = 0;
};

}  // namespace confute::internal

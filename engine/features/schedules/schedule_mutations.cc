// A fuzzer's schedules are seeds. One that has reached something new keeps its start, and another
// seed takes over from a later step.

#include <string>
#include <vector>

#include "engine/choice/sampling.h"
#include "engine/features/schedules/schedules.h"
#include "engine/threads/decision.h"
#include "engine/threads/sampler.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSeedsInSchedule = 6;

// A seed also chooses how far its few switches are spread, so take one that suits these steps.
std::string SeedForSteps(uint32_t steps, Random& random) {
  constexpr int kMaxTries = 12;
  std::string seed;
  for (int tries = 0; tries < kMaxTries; ++tries) {
    seed = SampleSchedule(random);
    const uint32_t horizon = ScheduleSampler(seed).horizon();
    if (steps / 2 <= horizon && horizon / 2 <= steps) break;
  }
  return seed;
}

}  // namespace

bool ResampleSchedule(Mutant& mutant) {
  return mutant.SetSchedule(SeedForSteps(recent_schedule_steps, mutant.random()));
}

bool ResampleEndOfSchedule(Mutant& mutant) {
  if (recent_schedule_steps < 2) return false;
  const auto step = static_cast<uint32_t>(1 + mutant.random().Below(recent_schedule_steps - 1));
  ScheduleWords words = ReadSchedule(mutant.view().schedule);
  std::erase_if(words.seeds, [&](const ScheduleSeed& seed) { return seed.first_step >= step; });
  if (words.seeds.size() >= kMaxSeedsInSchedule) return false;
  const std::string seed = SeedForSteps(recent_schedule_steps - step, mutant.random());
  words.seeds.push_back({step, seed});
  return mutant.SetSchedule(WriteSchedule(words));
}

}  // namespace confute::internal

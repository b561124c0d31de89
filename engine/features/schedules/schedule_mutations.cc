// A fuzzer's schedules are seeds. One that has reached something new keeps its start, and another
// seed takes over from a later step.

#include <string>
#include <vector>

#include "engine/features/schedules/schedules.h"
#include "engine/schedule/decision.h"
#include "engine/schedule/sampler.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSeedsInSchedule = 6;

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

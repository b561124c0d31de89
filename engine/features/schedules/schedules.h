// The feature that mutates and shrinks the schedule of a case's threads.
#pragma once

#include "engine/features/feature.h"
#include "engine/observe/points.h"

namespace confute::internal {

// schedule_mutations.cc
bool ResampleSchedule(Mutant& mutant);
bool ResampleEndOfSchedule(Mutant& mutant);

// decision_passes.cc
void DropDecisions(ShrinkState& state);
void SimplifyDecisions(ShrinkState& state);
void FindShorterSchedule(ShrinkState& state);
void ShrinkUnderOtherSchedules(ShrinkState& state);

inline bool HasHadThreads(CaseView /*view*/) { return recent_schedule_steps > 0; }

inline constexpr Mutation kScheduleMutations[] = {
    {"resample", ResampleSchedule, HasHadThreads, 100},
    {"resample_end", ResampleEndOfSchedule, HasHadThreads, 40},
};
inline constexpr Pass kSchedulePasses[] = {
    {"drop decisions", DropDecisions, 0, PassScope::kRemoval},
    {"simplify decisions", SimplifyDecisions, 1},
    {"other schedules", ShrinkUnderOtherSchedules, 2},
    {"shorter schedule", FindShorterSchedule, 2},
};

inline constexpr Feature kSchedulesFeature = {
    .applies = [](const Property& property) { return property.codec == nullptr; },
    .passes = kSchedulePasses,
    .mutations = kScheduleMutations,
};

}  // namespace confute::internal

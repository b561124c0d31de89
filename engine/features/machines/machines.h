// The feature that samples, mutates and shrinks the programs of state machines, with their threads
// and schedules.
#pragma once

#include <optional>

#include "engine/features/feature.h"
#include "engine/features/machines/nodes.h"
#include "engine/observe/points.h"
#include "engine/shrink/passes.h"

namespace confute::internal {

// program_sampling.cc
uint64_t SampleSwarmCommand(const Node& node, Random& random, uint64_t case_seed);
uint64_t SampleSwitchPoint(const Node& node, Random& random, uint64_t case_seed);
std::optional<uint64_t> SampleStepCount(const Node& node, Random& random, const RandomStyle& style);
std::optional<uint64_t> SampleSwitchCount(const Node& node, Random& random,
                                          const RandomStyle& style);

// schedule_passes.cc
void MoveCallsOutOfThreads(ShrinkState& state);
void MoveSwitchesIntoProgram(ShrinkState& state);
void Reschedule(ShrinkState& state);

// program_mutations.cc
bool RedrawSteps(Mutant& mutant);
bool RedrawPrefixAndSuffix(Mutant& mutant);
bool RedrawThreads(Mutant& mutant);
bool RedrawSchedule(Mutant& mutant);

// Only under THREADS does a case have a schedule beside its program's switches.
inline bool HasSampledThreads(CaseView view) {
  return recent_schedule_steps > 0 && HasNode<IsThread>(view);
}

inline constexpr NodeRule kProgramRules[] = {
    // A command shares its element with its switches.
    {.type = kCommandType,
     .kind = Kind::kAlternative,
     .sample = SampleSwarmCommand,
     .stands_for_parent = true},
    {.type = kPointType, .kind = Kind::kInteger, .sample = SampleSwitchPoint},
    {.type = kStepsType, .kind = Kind::kList, .extra_length = SampleStepCount},
    {.type = kSwitchesType, .kind = Kind::kList, .extra_length = SampleSwitchCount},
};
inline constexpr Pass kProgramPasses[] = {
    {"move calls out of threads", MoveCallsOutOfThreads, 0, PassScope::kAny, RenumberValues},
    {"move switches into program", MoveSwitchesIntoProgram, 1},
    {"reschedule", Reschedule, 2},
};
// The usual first limit on the size of inputs would hold too few steps.
inline constexpr uint32_t kLeastProgramSize = 192;
inline constexpr Mutation kProgramMutations[] = {
    {"redraw_steps", RedrawSteps, HasNode<IsSequentialSteps>, 16, kLeastProgramSize},
    {"redraw_prefix_suffix", RedrawPrefixAndSuffix, HasNode<IsThread>, 16},
    {"redraw_threads", RedrawThreads, HasSampledThreads, 40},
    {"redraw_schedule", RedrawSchedule, HasNode<IsThread>, 24},
};

inline constexpr Feature kMachinesFeature = {
    .node_rules = kProgramRules,
    .passes = kProgramPasses,
    .mutations = kProgramMutations,
};

}  // namespace confute::internal

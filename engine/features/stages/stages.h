// The feature for pipelines of stages, whose cases have one group for each stage.
#pragma once

#include <confute/internal/program_layout.h>

#include "engine/features/feature.h"

namespace confute::internal {

void DeleteAcrossStages(ShrinkState& state);

// Each stage has its own size budget in a random case, or a long one would leave none for the next.
inline constexpr NodeRule kStageRules[] = {
    {.type = kStageType, .kind = Kind::kGroup, .has_own_budget = true}};
inline constexpr Pass kStagePasses[] = {{"delete across stages", DeleteAcrossStages, 2}};

inline constexpr Feature kStagesFeature = {.node_rules = kStageRules, .passes = kStagePasses};

}  // namespace confute::internal

// Pipelines of stages.
#pragma once

#include <confute/internal/program_layout.h>

#include "engine/features/feature.h"

namespace confute::internal {

void DeleteAcrossStages(ShrinkState& state);

// A long stage must leave the next its share of a random case.
inline constexpr NodeRule kStageRules[] = {
    {.type = kStageType, .kind = Kind::kGroup, .has_own_budget = true}};
inline constexpr Pass kStagePasses[] = {{"delete across stages", DeleteAcrossStages, 2}};

inline constexpr Feature kStagesFeature = {.node_rules = kStageRules, .passes = kStagePasses};

}  // namespace confute::internal

// The feature for collections of millions of elements, which a short recipe stands for, and for the
// grids and graphs that are made of them. They share a folder because their passes call each other.
#pragma once

#include "engine/features/feature.h"
#include "engine/shrink/passes.h"

namespace confute::internal {

// recipe_passes.cc
void TryTinyRecipes(ShrinkState& state);
void DeleteItemsWithRecipes(ShrinkState& state);
void ShrinkRecipes(ShrinkState& state);
void StrengthenRecipes(ShrinkState& state);

// axis_passes.cc
void NarrowAxes(ShrinkState& state);
void DeleteAlongAxes(ShrinkState& state);

// graph_passes.cc
void ShrinkGraphs(ShrinkState& state);

// Every attempt on a huge case is slow, so those that make it small come before all others.
inline constexpr Pass kLargePasses[] = {
    {"try tiny recipes", TryTinyRecipes, 0, PassScope::kAny, ShrinkLongSequences},
    {"delete items with recipes", DeleteItemsWithRecipes, 0, PassScope::kAny, ShrinkLongSequences},
    {"shrink recipes", ShrinkRecipes, 0, PassScope::kAny, ShrinkLongSequences},
    {"narrow axes", NarrowAxes, 0, PassScope::kAny, ShrinkLongSequences},
    {"delete along axes", DeleteAlongAxes, 0, PassScope::kAny, ShrinkLongSequences},
    {"strengthen recipes", StrengthenRecipes, 0, PassScope::kAny, ShrinkLongSequences},
    {"shrink graphs", ShrinkGraphs, 0, PassScope::kAny, MergeLists},
};

inline constexpr Feature kLargeFeature = {.passes = kLargePasses};

}  // namespace confute::internal

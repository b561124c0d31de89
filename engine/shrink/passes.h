// The deterministic passes. Each makes one sweep over the best case and proposes edits to the gate.
// To add one, write it in the file of its family and list it in kPasses.
#pragma once

#include <string_view>

#include "engine/shrink/shrink_state.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {

// adopted_passes.cc
void DeleteIterations(ShrinkState& state);
void DeleteIterationsFromStrings(ShrinkState& state);
void UnwrapIterations(ShrinkState& state);

// axis_passes.cc
void NarrowAxes(ShrinkState& state);
void DeleteAlongAxes(ShrinkState& state);

// bit_passes.cc
void ShrinkBits(ShrinkState& state);

// deletion_passes.cc
void ShrinkLongSequences(ShrinkState& state);
void DeleteSingleItems(ShrinkState& state);
void DeleteItems(ShrinkState& state);
void DeleteItemsWithRecipes(ShrinkState& state);
void DeleteItemsAndShiftIndices(ShrinkState& state);
void DeleteSiblings(ShrinkState& state);

// graph_passes.cc
void ShrinkGraphs(ShrinkState& state);

// structure_passes.cc
void SimplifySpans(ShrinkState& state);
void HoistSubtrees(ShrinkState& state);
void ChangeAlternatives(ShrinkState& state);
void ShrinkTwins(ShrinkState& state);

// order_passes.cc
void MergeLists(ShrinkState& state);
void SortSiblings(ShrinkState& state);
void SwapSubtrees(ShrinkState& state);

// number_passes.cc
void RenumberValues(ShrinkState& state);
void LowerEqualNumbers(ShrinkState& state);
void LowerNumbers(ShrinkState& state);
void LowerPairs(ShrinkState& state);
void MergeNumbers(ShrinkState& state);
void MoveAmounts(ShrinkState& state);

// recipe_passes.cc
void TryTinyRecipes(ShrinkState& state);
void ShrinkRecipes(ShrinkState& state);
void StrengthenRecipes(ShrinkState& state);

// schedule_passes.cc
void MoveCallsOutOfThreads(ShrinkState& state);
void Reschedule(ShrinkState& state);

// stage_passes.cc
void DeleteAcrossStages(ShrinkState& state);

// string_passes.cc
void ShortenStrings(ShrinkState& state);
void DeleteSingleBytes(ShrinkState& state);
void SimplifyStrings(ShrinkState& state);
void SubstituteWords(ShrinkState& state);

struct Pass {
  std::string_view name;
  void (*run)(ShrinkState& state);
  // A tier runs only when all earlier ones have nothing left to gain. Those that shorten the case
  // come first, since they leave the others less to do.
  int tier;
};

inline constexpr Pass kPasses[] = {
    {"try tiny recipes", TryTinyRecipes, 0},
    {"delete items with recipes", DeleteItemsWithRecipes, 0},
    {"shrink recipes", ShrinkRecipes, 0},
    {"narrow axes", NarrowAxes, 0},
    {"delete along axes", DeleteAlongAxes, 0},
    {"strengthen recipes", StrengthenRecipes, 0},
    {"shrink long sequences", ShrinkLongSequences, 0},
    {"delete turns", DeleteIterations, 0},
    {"hoist subtrees", HoistSubtrees, 0},
    {"delete items", DeleteItems, 0},
    {"shorten strings", ShortenStrings, 0},
    {"delete turns from strings", DeleteIterationsFromStrings, 0},
    {"shrink graphs", ShrinkGraphs, 0},
    {"merge lists", MergeLists, 0},
    {"move calls out of threads", MoveCallsOutOfThreads, 0},
    {"renumber values", RenumberValues, 0},
    {"simplify spans", SimplifySpans, 0},
    {"delete items and shift indices", DeleteItemsAndShiftIndices, 0},
    {"shrink twins", ShrinkTwins, 0},
    {"merge numbers", MergeNumbers, 0},
    {"lower equal numbers", LowerEqualNumbers, 1},
    {"lower pairs", LowerPairs, 1},
    {"lower numbers", LowerNumbers, 1},
    {"simplify strings", SimplifyStrings, 1},
    {"change alternatives", ChangeAlternatives, 1},
    {"sort siblings", SortSiblings, 1},
    {"move amounts", MoveAmounts, 1},
    {"delete siblings", DeleteSiblings, 1},
    {"unwrap turns", UnwrapIterations, 1},
    {"swap subtrees", SwapSubtrees, 1},
    {"shrink bits", ShrinkBits, 2},
    {"substitute words", SubstituteWords, 2},
    {"delete across stages", DeleteAcrossStages, 2},
    {"reschedule", Reschedule, 2},
    {"delete single items", DeleteSingleItems, 3},
    {"delete single bytes", DeleteSingleBytes, 3},
};

}  // namespace confute::internal

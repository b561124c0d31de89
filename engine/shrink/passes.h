// The deterministic passes. Each makes one sweep over the best case and proposes edits to the gate.
// To add one, write it in the file of its family and list it in kPasses.
#pragma once

#include <string_view>

#include "engine/shrink/gate.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {

// adopted_passes.cc
void DeleteTurns(Gate& gate);
void DeleteTurnsFromStrings(Gate& gate);
void UnwrapTurns(Gate& gate);

// axis_passes.cc
void NarrowAxes(Gate& gate);
void DeleteAlongAxes(Gate& gate);

// bit_passes.cc
void ShrinkBits(Gate& gate);

// deletion_passes.cc
void ShrinkLongSequences(Gate& gate);
void DeleteSingleItems(Gate& gate);
void DeleteItems(Gate& gate);
void DeleteItemsWithRecipes(Gate& gate);
void DeleteItemsAndShiftIndices(Gate& gate);
void DeleteSiblings(Gate& gate);

// graph_passes.cc
void ShrinkGraphs(Gate& gate);

// structure_passes.cc
void SimplifySpans(Gate& gate);
void HoistSubtrees(Gate& gate);
void ChangeAlternatives(Gate& gate);
void ShrinkTwins(Gate& gate);

// order_passes.cc
void MergeLists(Gate& gate);
void SortSiblings(Gate& gate);
void SwapSubtrees(Gate& gate);

// number_passes.cc
void RenumberValues(Gate& gate);
void LowerEqualNumbers(Gate& gate);
void LowerNumbers(Gate& gate);
void LowerPairs(Gate& gate);
void MergeNumbers(Gate& gate);
void MoveAmounts(Gate& gate);

// recipe_passes.cc
void TryTinyRecipes(Gate& gate);
void ShrinkRecipes(Gate& gate);
void StrengthenRecipes(Gate& gate);

// schedule_passes.cc
void MoveCallsOutOfThreads(Gate& gate);
void Reschedule(Gate& gate);

// stage_passes.cc
void DeleteAcrossStages(Gate& gate);

// string_passes.cc
void ShortenStrings(Gate& gate);
void DeleteSingleBytes(Gate& gate);
void SimplifyStrings(Gate& gate);
void SubstituteWords(Gate& gate);

struct Pass {
  std::string_view name;
  void (*run)(Gate& gate);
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
    {"delete turns", DeleteTurns, 0},
    {"hoist subtrees", HoistSubtrees, 0},
    {"delete items", DeleteItems, 0},
    {"shorten strings", ShortenStrings, 0},
    {"delete turns from strings", DeleteTurnsFromStrings, 0},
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
    {"unwrap turns", UnwrapTurns, 1},
    {"swap subtrees", SwapSubtrees, 1},
    {"shrink bits", ShrinkBits, 2},
    {"substitute words", SubstituteWords, 2},
    {"delete across stages", DeleteAcrossStages, 2},
    {"reschedule", Reschedule, 2},
    {"delete single items", DeleteSingleItems, 3},
    {"delete single bytes", DeleteSingleBytes, 3},
};

}  // namespace confute::internal

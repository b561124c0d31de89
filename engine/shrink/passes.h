// The passes that work on any case. To add one, write it in the file of its family, list it in
// kPasses, and give it a TEST_PASS in tests/unit/engine/shrink.
#pragma once

#include <cstdint>

#include "engine/run/request.h"
#include "engine/shrink/pass.h"

namespace confute::internal {

// bit_passes.cc
void ShrinkBits(ShrinkState& state);

// deletion_passes.cc
void ShrinkLongSequences(ShrinkState& state);
void DeleteSingleItems(ShrinkState& state);
void DeleteItems(ShrinkState& state);
// Runs DeleteItems only in the spans that `suits` accepts. kNoNode stands for the root.
void DeleteItemsIn(ShrinkState& state, bool (*suits)(const Tree& tree, NodeId span));
void DeleteItemsAndShiftIndices(ShrinkState& state);
void DeleteSiblings(ShrinkState& state);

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

// string_passes.cc
void ShortenStrings(ShrinkState& state);
void DeleteSingleBytes(ShrinkState& state);
void SimplifyStrings(ShrinkState& state);
void SubstituteWords(ShrinkState& state);

inline constexpr Pass kPasses[] = {
    {"shrink long sequences", ShrinkLongSequences, 0},
    {"hoist subtrees", HoistSubtrees, 0, PassScope::kRemoval},
    {"delete items", DeleteItems, 0, PassScope::kRemoval},
    {"shorten strings", ShortenStrings, 0, PassScope::kRemoval},
    {"merge lists", MergeLists, 0},
    {"renumber values", RenumberValues, 0},
    {"simplify spans", SimplifySpans, 0, PassScope::kStructure},
    {"delete items and shift indices", DeleteItemsAndShiftIndices, 0, PassScope::kStructure},
    {"shrink twins", ShrinkTwins, 0},
    {"merge numbers", MergeNumbers, 0},
    {"lower equal numbers", LowerEqualNumbers, 1},
    {"lower pairs", LowerPairs, 1},
    {"lower numbers", LowerNumbers, 1},
    {"simplify strings", SimplifyStrings, 1},
    {"change alternatives", ChangeAlternatives, 1},
    {"sort siblings", SortSiblings, 1},
    {"move amounts", MoveAmounts, 1},
    {"delete siblings", DeleteSiblings, 1, PassScope::kStructure},
    {"swap subtrees", SwapSubtrees, 1},
    {"shrink bits", ShrinkBits, 2},
    {"substitute words", SubstituteWords, 2},
    {"delete single items", DeleteSingleItems, 3},
    {"delete single bytes", DeleteSingleBytes, 3},
};

// redraws.cc: the Proposer of the random search, which runs once the passes find nothing.
Proposal ProposeRedraw(const Tree& best, uint64_t index, Random& random);

}  // namespace confute::internal

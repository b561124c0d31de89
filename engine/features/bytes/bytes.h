// The feature for the structure within strings: tokens, groups, size fields, records and checksums.
// Nothing here knows a format. It serves raw inputs and typed strings alike.
#pragma once

#include <memory>
#include <optional>

#include "engine/features/feature.h"
#include "engine/mutate/mutations.h"
#include "engine/shrink/passes.h"

namespace confute::internal {

// binary_mutations.cc
bool Havoc(Mutant& mutant);
bool MutateRecords(Mutant& mutant);

// text_mutations.cc
bool MutateTokens(Mutant& mutant);
bool InsertWord(Mutant& mutant);

// text_passes.cc
void DeleteLinesAndTokens(ShrinkState& state);
void UnwrapGroups(ShrinkState& state);
void ShortenNames(ShrinkState& state);
void DeleteShortRuns(ShrinkState& state);
void DeletePairs(ShrinkState& state);

// count_passes.cc
void DeleteCountedItems(ShrinkState& state);

// offset_passes.cc
void ShrinkOffsetTables(ShrinkState& state);

// record_passes.cc
void ShrinkRecords(ShrinkState& state);

// byte_learner.cc
std::unique_ptr<Learner> MakeByteLearner();

// byte_notes.cc
std::optional<ByteMap> MapBytes(Experiments& experiments, NodeId string);

inline constexpr Pass kBytePasses[] = {
    {"delete counted items", DeleteCountedItems, 0, PassScope::kStructure, ShortenStrings},
    {"delete lines and tokens", DeleteLinesAndTokens, 0, PassScope::kRemoval, ShortenStrings},
    {"shrink records", ShrinkRecords, 1, PassScope::kStructure, LowerEqualNumbers},
    {"unwrap groups", UnwrapGroups, 1, PassScope::kAny, LowerEqualNumbers},
    {"shorten names", ShortenNames, 1, PassScope::kAny, LowerEqualNumbers},
    {"delete short runs", DeleteShortRuns, 1, PassScope::kAny, LowerEqualNumbers},
    {"shrink offset tables", ShrinkOffsetTables, 2, PassScope::kStructure},
    {"delete pairs", DeletePairs, 3},
};

inline constexpr Mutation kByteMutations[] = {
    {"havoc", Havoc, HasKind<Kind::kString>, 10},
    {"records", MutateRecords, HasKind<Kind::kString>, 4},
    {"tokens", MutateTokens, HasKind<Kind::kString>, 10},
    {"words", InsertWord, HasKind<Kind::kString>, 3},
};

inline constexpr Feature kBytesFeature = {
    .passes = kBytePasses,
    .mutations = kByteMutations,
    .make_learner = MakeByteLearner,
    .map_bytes = MapBytes,
};

}  // namespace confute::internal

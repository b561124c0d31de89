// The feature for sentences of a grammar. A case holds only their text, so that a sample stays as
// it was written and a raw harness can have one too. The passes and mutations work on its parse
// tree.
#pragma once

#include <memory>
#include <optional>

#include "engine/features/feature.h"
#include "engine/shrink/passes.h"

namespace confute::internal {

// sentence_mutations.cc
bool DerivePart(Mutant& mutant);
bool SplicePart(Mutant& mutant);
bool InsertItems(Mutant& mutant);
bool DropItems(Mutant& mutant);
bool NestPart(Mutant& mutant);

// sentence_learner.cc
std::unique_ptr<Learner> MakeSentenceLearner();

// sentence_passes.cc
void ShrinkSentences(ShrinkState& state);

// sentence_notes.cc
std::optional<SentencePattern> FindPattern(Experiments& experiments, NodeId sentence);

inline bool IsSentenceNode(const Node& node) { return node.IsSentence(); }

inline constexpr Pass kGrammarPasses[] = {
    {"shrink sentences", ShrinkSentences, 0, PassScope::kStructure, ShrinkLongSequences},
};

// The shortest sentence may be longer than a fuzzer's first inputs are allowed to be.
inline constexpr uint32_t kLeastSentenceLimit = 512;

inline constexpr Mutation kGrammarMutations[] = {
    {"derive_part", DerivePart, HasNode<IsSentenceNode>, 30, kLeastSentenceLimit},
    {"splice_part", SplicePart, HasNode<IsSentenceNode>, 30},
    {"insert_items", InsertItems, HasNode<IsSentenceNode>, 30},
    {"drop_items", DropItems, HasNode<IsSentenceNode>, 6},
    {"nest_part", NestPart, HasNode<IsSentenceNode>, 6},
};

inline constexpr Feature kGrammarFeature = {
    .passes = kGrammarPasses,
    .mutations = kGrammarMutations,
    .make_learner = MakeSentenceLearner,
    .find_pattern = FindPattern,
};

}  // namespace confute::internal

// Keeps the parse trees of a fuzzer's sentences, and parts of them to splice into others.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "engine/grammar/language.h"
#include "engine/mutate/learner.h"

namespace confute::internal {

class SentenceLearner final : public Learner {
 public:
  void AddEntry(const NewEntry& entry) override;
  void LearnComparisons(CaseView /*view*/) override {}
  Request NextCase(const Turn& /*turn*/) override { return {}; }
  std::optional<std::string_view> Admit(CaseView view, NodeId sentence, std::string_view text,
                                        Random& random) override;

  Language& LanguageOf(const Node& sentence) { return KnowledgeOf(sentence).language; }
  std::shared_ptr<const ParseTree> TreeOf(CaseView view, NodeId sentence);
  // Remembers the tree of a mutant, and returns the text to write. Now and then that leaves the
  // grammar, if the user has asked for it. The result lasts until the next call.
  std::string_view Finish(const Node& sentence, ParseTree tree, Random& random);

  // A fragment of this symbol from some corpus entry, or null.
  const ParseTree* PickDonor(const Node& sentence, SymbolId symbol, Random& random);

 private:
  struct Knowledge {
    Language& language;
    std::vector<std::vector<ParseTree>> donors;  // For each symbol.
  };
  struct RecentTree {
    uint64_t key = 0;
    std::shared_ptr<const ParseTree> tree;
  };

  Knowledge& KnowledgeOf(const Node& sentence);
  RecentTree& RecentMutant(uint64_t key, std::string_view text);
  void Keep(uint64_t key, const std::shared_ptr<const ParseTree>& tree);
  void CollectDonors(Knowledge& knowledge, const ParseTree& tree);

  absl::node_hash_map<uint32_t, Knowledge> knowledge_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<const ParseTree>> trees_;
  size_t tree_bytes_ = 0;
  std::array<RecentTree, 64> recent_mutants_;
  absl::flat_hash_set<uint64_t> seen_donors_;
  Random random_{0};
  std::string held_;
};

// An engine starts from a byte or none, which is no use as the parent of sentences.
inline bool IsWorthMutating(const ParseTree& tree) {
  return tree.text.size() > 1 || tree.FindLiteral() == nullptr;
}

}  // namespace confute::internal

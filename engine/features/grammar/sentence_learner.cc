#include "engine/features/grammar/sentence_learner.h"

#include <utility>

#include "engine/features/grammar/grammar.h"

namespace confute::internal {
namespace {

// These bound the memory. A tree that was dropped is parsed again when it is needed.
constexpr size_t kMaxTreeBytes = size_t{128} << 20;
constexpr size_t kMaxShortSentenceBytes = size_t{16} << 10;
constexpr size_t kMaxDonorsPerSymbol = 256;
constexpr uint32_t kMaxDonorParts = 1024;
constexpr size_t kMaxSeenDonors = size_t{1} << 20;
constexpr PartId kMaxPartsToCollect = 20'000;

uint64_t KeyOfSentence(const Node& sentence, std::string_view text) {
  return HashBytes(text, sentence.site);
}

}  // namespace

std::unique_ptr<Learner> MakeSentenceLearner() { return std::make_unique<SentenceLearner>(); }

SentenceLearner::Knowledge& SentenceLearner::KnowledgeOf(const Node& sentence) {
  if (const auto known = knowledge_.find(sentence.site); known != knowledge_.end())
    return known->second;
  // The generator has run in this process, so it has loaded the grammar.
  Knowledge fresh = {SharedLanguageOf(*FindGrammar(sentence.site)), {}};
  fresh.donors.resize(fresh.language.grammar().symbols.size());
  return knowledge_.emplace(sentence.site, std::move(fresh)).first->second;
}

void SentenceLearner::Keep(uint64_t key, const std::shared_ptr<const ParseTree>& tree) {
  if (tree_bytes_ > kMaxTreeBytes) {
    trees_.clear();
    tree_bytes_ = 0;
  }
  if (trees_.emplace(key, tree).second)
    tree_bytes_ += tree->text.size() + tree->size() * sizeof(TreePart);
}

// Long texts share one place, since a tree is many times as large as its text.
SentenceLearner::RecentTree& SentenceLearner::RecentMutant(uint64_t key, std::string_view text) {
  return recent_mutants_[text.size() > kMaxShortSentenceBytes ? 0 : key % recent_mutants_.size()];
}

std::shared_ptr<const ParseTree> SentenceLearner::TreeOf(CaseView view, NodeId sentence) {
  const std::string_view text = Unmarked(view.TextOf(view[sentence]));
  const uint64_t key = KeyOfSentence(view[sentence], text);
  if (const RecentTree& recent = RecentMutant(key, text); recent.key == key) return recent.tree;
  if (const auto known = trees_.find(key); known != trees_.end()) return known->second;
  auto tree = std::make_shared<const ParseTree>(LanguageOf(view[sentence]).Parse(text));
  Keep(key, tree);
  return tree;
}

void SentenceLearner::AddEntry(const NewEntry& entry) {
  if (entry.view.text.empty()) return;
  for (NodeId id = 0; id < entry.view.size(); ++id) {
    if (!entry.view[id].IsSentence()) continue;
    const std::shared_ptr<const ParseTree> tree = TreeOf(entry.view, id);
    Keep(KeyOfSentence(entry.view[id], tree->text), tree);
    if (entry.has_new_edges) CollectDonors(KnowledgeOf(entry.view[id]), *tree);
  }
}

void SentenceLearner::CollectDonors(Knowledge& knowledge, const ParseTree& tree) {
  if (seen_donors_.size() > kMaxSeenDonors) seen_donors_.clear();
  const bool has_literals = tree.FindLiteral() != nullptr;
  const PartId stride = 1 + tree.size() / kMaxPartsToCollect;
  for (PartId id = 0; id < tree.size(); id += 1 + random_.Below(stride)) {
    const TreePart& part = tree[id];
    if (part.IsLiteral() || part.size() == 0 || part.extent > kMaxDonorParts ||
        knowledge.language.grammar()[part.symbol].is_fixed ||
        (has_literals && tree.FindLiteral(id, tree.After(id)) != nullptr) ||
        !seen_donors_.insert(HashBytes(tree.TextOf(id), part.symbol)).second) {
      continue;
    }
    std::vector<ParseTree>& donors = knowledge.donors[part.symbol];
    (donors.size() < kMaxDonorsPerSymbol ? donors.emplace_back() : random_.Pick(donors)) =
        tree.Copy(tree.SlotOf(id));
  }
}

const ParseTree* SentenceLearner::PickDonor(const Node& sentence, SymbolId symbol, Random& random) {
  const std::vector<ParseTree>& donors = KnowledgeOf(sentence).donors[symbol];
  return donors.empty() ? nullptr : &random.Pick(donors);
}

std::string_view SentenceLearner::Finish(const Node& sentence, ParseTree tree, Random& random) {
  Language& language = LanguageOf(sentence);
  if (language.off_grammar_share() > 0 && random.Fraction() < language.off_grammar_share())
    return held_ = Marked(Corrupt(std::move(tree.text), random));
  held_ = ToHeldText(tree);
  if (!IsMarked(held_)) language.NoteSentence(held_);
  const uint64_t key = KeyOfSentence(sentence, tree.text);
  RecentTree& recent = RecentMutant(key, tree.text);
  recent = {key, std::make_shared<const ParseTree>(std::move(tree))};
  return held_;
}

std::optional<std::string_view> SentenceLearner::Admit(CaseView view, NodeId sentence,
                                                       std::string_view text, Random& random) {
  const std::string_view old = view.TextOf(view[sentence]);
  if (IsMarked(old) != IsMarked(text) || text == old) return std::nullopt;
  const std::shared_ptr<const ParseTree> tree = TreeOf(view, sentence);
  if (!IsWorthMutating(*tree)) return std::nullopt;
  std::optional<ParseTree> changed = LanguageOf(view[sentence]).Reparse(*tree, Unmarked(text));
  if (!changed) return std::nullopt;
  return Finish(view[sentence], *std::move(changed), random);
}

}  // namespace confute::internal

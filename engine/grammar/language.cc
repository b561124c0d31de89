#include "engine/grammar/language.h"

#include <algorithm>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr int kSentenceTries = 16;
constexpr size_t kFirstSentenceTries = 400;
// Reparsing is for small changes, and tries a few ever larger parts around one.
constexpr size_t kMaxChangedBytes = 256;
constexpr size_t kMaxReparsedBytes = 48;
constexpr int kMaxReparsedParts = 4;

}  // namespace

Language::Language(const LoadedGrammar& loaded)
    : grammar_(loaded.grammar),
      off_grammar_share_(loaded.source.off_grammar_share),
      lexer_(grammar_),
      parser_(grammar_, loaded.lookahead, lexer_),
      deriver_(grammar_, lexer_, parser_) {
  Random random(0);
  for (size_t tries = 0; tries < kFirstSentenceTries; ++tries) {
    if (std::optional<ParseTree> tree =
            deriver_.Derive(grammar_.start, random, {.budget = tries / 8})) {
      simplest_ = std::move(tree->text);
      return;
    }
  }
  const Symbol& start = grammar_[grammar_.start];
  throw Error(
      Format("{}: no text was found for {}: {}", start.place, start.name,
             grammar_.has_lexer()
                 ? "the lexer reads what is made for it as other tokens, or something follows EOF"
                 : "all that is made for it is excluded with -"));
}

bool Language::IsSentence(std::string_view text) {
  const uint64_t hash = HashBytes(text);
  uint64_t& known = known_sentences_[hash % known_sentences_.size()];
  if (known != hash && parser_.Recognize(grammar_.start, text) != Parser::Result::kRefused)
    known = hash;
  return known == hash;
}

void Language::NoteSentence(std::string_view text) {
  const uint64_t hash = HashBytes(text);
  known_sentences_[hash % known_sentences_.size()] = hash;
}

std::string Language::Fold(std::string_view bytes) {
  Random random(HashBytes(bytes));
  for (int tries = 0; tries < kSentenceTries && !bytes.empty(); ++tries) {
    const size_t budget = 8 + 4 * bytes.size() / (1 + tries);
    const std::optional<ParseTree> tree =
        deriver_.Derive(grammar_.start, random, {.budget = budget});
    if (!tree) continue;
    if (random.Fraction() < off_grammar_share_) return Marked(Corrupt(tree->text, random));
    NoteSentence(tree->text);
    return ToHeldText(*tree);
  }
  return simplest_;
}

std::optional<ParseTree> Language::Derive(SymbolId symbol, const ParseTree& tree, const Slot& slot,
                                          Random& random, DeriveOptions options) {
  options.modes = lexer_.StateAt(tree.text, slot.begin);
  return deriver_.Derive(symbol, random, options);
}

// A part can stand wherever its symbol can, except that a lexer and an exception see the text
// around it too.
bool Language::IsConsistent(const ParseTree& tree, const Slot& changed) {
  if (LexerState start; grammar_.has_lexer())
    return tree.FindLiteral() != nullptr || lexer_.Gives(tree.text, tree.parts, start);
  for (PartId id = 0; id < changed.first && grammar_.has_exceptions; ++id) {
    const SymbolId excluded = tree[id].IsLiteral() ? kNoSymbol : grammar_[tree[id].symbol].excluded;
    if (excluded != kNoSymbol && tree.After(id) >= changed.first &&
        parser_.Recognize(excluded, tree.TextOf(id)) != Parser::Result::kRefused) {
      return false;
    }
  }
  return true;
}

std::optional<ParseTree> Language::Replace(const ParseTree& tree, const Slot& slot,
                                           const ParseTree& fragment) {
  const std::string_view text = tree.text;
  const std::string_view inside = fragment.text;
  std::string_view before;
  std::string_view after;
  if (grammar_.has_lexer() && slot.begin > 0 && !inside.empty())
    before = deriver_.SeparatorOf(lexer_.StateAt(text, slot.begin).mode);
  if (grammar_.has_lexer() && slot.end < text.size() && (slot.begin > 0 || !inside.empty()))
    after = deriver_.SeparatorOf(lexer_.StateAt(text, slot.end).mode);
  const bool joins_before =
      !before.empty() && Deriver::WouldJoin(text[slot.begin - 1], inside.front());
  const bool joins_after =
      !after.empty() &&
      Deriver::WouldJoin(inside.empty() ? text[slot.begin - 1] : inside.back(), text[slot.end]);
  ParseTree result =
      tree.With(slot, fragment, joins_before ? before : "", joins_after ? after : "");
  if (IsConsistent(result, slot)) return result;
  if (joins_before == !before.empty() && joins_after == !after.empty()) return std::nullopt;
  result = tree.With(slot, fragment, before, after);
  return IsConsistent(result, slot) ? std::optional(std::move(result)) : std::nullopt;
}

std::optional<ParseTree> Language::Reparse(const ParseTree& tree, std::string_view text) {
  const std::string_view old = tree.text;
  const size_t begin =
      std::mismatch(old.begin(), old.end(), text.begin(), text.end()).first - old.begin();
  const size_t kept =
      std::mismatch(old.rbegin(), old.rend() - begin, text.rbegin(), text.rend() - begin).first -
      old.rbegin();
  const size_t end = old.size() - kept;
  if (std::max(old.size(), text.size()) - kept - begin > kMaxChangedBytes) return std::nullopt;

  // Of the parts with the same text, the outermost is the likeliest to take another.
  std::vector<PartId> around;
  for (PartId id = 0, last = tree.size(); id < last;) {
    const TreePart& part = tree[id];
    if (part.IsLiteral() || part.begin > begin || part.end < end || (part.size() == 0 && id > 0)) {
      id = tree.After(id);
      continue;
    }
    if (around.empty() || tree[around.back()].size() > part.size() || part.extent == 0)
      around.push_back(id);
    last = tree.After(id++);
  }
  for (int tries = 0; tries < kMaxReparsedParts && !around.empty(); ++tries, around.pop_back()) {
    const TreePart& part = tree[around.back()];
    const std::string_view changed =
        text.substr(part.begin, part.size() + text.size() - old.size());
    if (tries > 0 && part.size() > kMaxReparsedBytes) break;
    if (part.extent > 0 && changed.size() > kMaxChangedBytes) break;
    if (std::optional<ParseTree> result = Rewrite(tree, around.back(), changed)) return result;
  }
  return std::nullopt;
}

std::optional<ParseTree> Language::Rewrite(const ParseTree& tree, PartId id,
                                           std::string_view text) {
  const TreePart& part = tree[id];
  const std::optional<ParseTree> fragment =
      grammar_[part.symbol].IsTerminal()
          ? ParseTree{std::string(text), {{part.symbol, 0, static_cast<uint32_t>(text.size()), 0}}}
          : parser_.ParseExactly(part.symbol, text, lexer_.StateAt(tree.text, part.begin));
  if (!fragment) return std::nullopt;
  ParseTree result = tree.With(tree.SlotOf(id), *fragment);
  return IsConsistent(result, tree.SlotOf(id)) ? std::optional(std::move(result)) : std::nullopt;
}

uint32_t Language::StartOfContent(const ParseTree& tree, PartId id) {
  if (!grammar_.has_lexer() || tree[id].size() == 0) return tree[id].begin;
  LexerState state = lexer_.StateAt(tree.text, tree[id].begin);
  const std::optional<Token> token = lexer_.Next(tree.text, state);
  return token && token->begin < tree[id].end ? token->begin : tree[id].begin;
}

std::string Corrupt(std::string text, Random& random) {
  const size_t at = random.UpTo(text.size());
  const size_t erased = random.OneIn(8) ? text.size() : random.SmallUpTo(3);
  if (erased > 0 && random.OneIn(2)) return text.erase(at, erased);
  const std::string inserted =
      text.empty() || random.OneIn(2)
          ? std::string(1, static_cast<char>(random.Next()))
          : text.substr(random.Below(text.size()), 1 + random.SmallUpTo(3));
  return text.replace(at, erased, inserted);
}

}  // namespace confute::internal

// Parses, makes and edits the sentences of one grammar. An object serves one thread at a time.
//
// A case holds a sentence as its text. A text that is outside the grammar, as a sample may be, is
// held with a mark before it, so that no edit or mutation of a sentence can give one by accident.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grammar/deriver.h"
#include "engine/grammar/loaded_grammar.h"

namespace confute::internal {

inline constexpr std::string_view kLiteralMark = "\xFFraw";

inline bool IsMarked(std::string_view held) { return held.starts_with(kLiteralMark); }
inline std::string_view Unmarked(std::string_view held) {
  return held.substr(IsMarked(held) ? kLiteralMark.size() : 0);
}
inline std::string Marked(std::string_view text) { return std::string(kLiteralMark).append(text); }
// How a case holds this text.
inline std::string ToHeldText(const ParseTree& tree) {
  return tree.FindLiteral() != nullptr || IsMarked(tree.text) ? Marked(tree.text) : tree.text;
}

class Language {
 public:
  // Throws Error if no sentence can be made.
  explicit Language(const LoadedGrammar& loaded);

  const Grammar& grammar() const { return grammar_; }
  double off_grammar_share() const { return off_grammar_share_; }

  // A text that is too costly to parse is taken on trust.
  bool IsSentence(std::string_view text);
  // Spares IsSentence the work for a text that is known to be one.
  void NoteSentence(std::string_view text);
  ParseTree Parse(std::string_view text) { return parser_.ParseLeniently(text); }

  // The sentence that any other bytes stand for. More bytes give a longer one.
  std::string Fold(std::string_view bytes);

  // A fragment to put in that slot. See Deriver::Derive.
  std::optional<ParseTree> Derive(SymbolId symbol, const ParseTree& tree, const Slot& slot,
                                  Random& random, DeriveOptions options);

  // These three return nothing if the result would not be as much within the grammar as `tree` is.
  std::optional<ParseTree> Replace(const ParseTree& tree, const Slot& slot,
                                   const ParseTree& fragment);
  // Gives a part this text, which must derive from its symbol.
  std::optional<ParseTree> Rewrite(const ParseTree& tree, PartId id, std::string_view text);
  // The tree of a text that differs in one small place.
  std::optional<ParseTree> Reparse(const ParseTree& tree, std::string_view text);

  // Where a part starts, after any white space and comments.
  uint32_t StartOfContent(const ParseTree& tree, PartId id);

 private:
  bool IsConsistent(const ParseTree& tree, const Slot& changed);

  const Grammar& grammar_;
  double off_grammar_share_;
  Lexer lexer_;
  Parser parser_;
  Deriver deriver_;
  std::string simplest_;
  std::vector<uint64_t> known_sentences_ = std::vector<uint64_t>(1 << 14);  // Their hashes.
};

// Changes a few bytes, so that the text is probably just outside its grammar.
std::string Corrupt(std::string text, Random& random);

}  // namespace confute::internal

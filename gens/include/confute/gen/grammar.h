// Generators of the texts of a grammar, which is read when the program runs:
//
//   gen::GrammarFile("SQLiteParser.g4", {.start = "select_stmt"})
//   gen::Grammar(R"(sum ::= [0-9]+ | '(' sum '+' sum ')')")
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/source.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace confute {
namespace gen {

struct GrammarOptions {
  std::string_view start = {};  // If empty, the first rule.
  std::string_view lexer = {};  // The file of an ANTLR lexer, in place of the parser's tokenVocab.
  double off_grammar = 0;       // The share of new cases that get a few bytes changed, from 0 to 1.
};

}  // namespace gen

namespace internal {

struct LoadedGrammar;
class Language;

class GrammarGenerator : public NodeGenerator<GrammarGenerator, std::string> {
 public:
  static constexpr bool kMakesDocuments = true;

  GrammarGenerator(const LoadedGrammar& grammar, Language& language)
      : grammar_(&grammar), language_(&language) {}

  std::string DrawNode(Source& source, Tag tag) const;
  bool Invert(const std::string& text, ChoiceList& out) const;

 private:
  const LoadedGrammar* grammar_;
  Language* language_;
};

}  // namespace internal

namespace gen {

// A std::string that the grammar derives. It reads ABNF (.abnf), ANTLR 4 (.g4) and the W3C's EBNF
// (.ebnf). A seed or sample is kept whole, even where it does not parse. Shrinks within the
// grammar, towards shorter texts.
internal::GrammarGenerator GrammarFile(const std::string& path, const GrammarOptions& options = {});

// The same for the text of a grammar. Its first rule shows which notation it is in.
internal::GrammarGenerator Grammar(std::string_view text, const GrammarOptions& options = {});

}  // namespace gen
}  // namespace confute

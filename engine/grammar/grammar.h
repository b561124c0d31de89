// A grammar whose names are resolved and whose rules are known to end. It never changes.
//
// Every rule, group, repetition and terminal is a symbol. With a lexer, the terminals of the start
// rule are tokens, and each token is spelled by further symbols whose terminals are characters.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grammar/syntax.h"

namespace confute::internal {

using SymbolId = uint32_t;
using StateId = uint32_t;
inline constexpr SymbolId kNoSymbol = UINT32_MAX;

// The size of a shortest derivation.
struct DerivationSize {
  static constexpr uint64_t kEndless = UINT64_MAX;

  uint64_t bytes = kEndless;
  uint64_t steps = 0;
  uint32_t height = 0;

  bool exists() const { return bytes != kEndless; }
};

struct Production {
  std::vector<SymbolId> symbols;
  DerivationSize shortest = {};
  StateId start = 0;
};

struct Symbol {
  enum class Kind : uint8_t { kCharacter, kToken, kEnd, kChoice, kRepeat, kExcept };

  bool IsTerminal() const { return kind <= Kind::kEnd; }

  Kind kind;
  std::string name = {};  // Empty unless it is a rule or a named token.
  std::string place = {};
  RangeSet members = {};  // Characters, or token types.
  // A repeat and an exception have one, of one symbol. A token has one for each way to spell it.
  std::vector<Production> productions = {};
  SymbolId excluded = kNoSymbol;
  bool stays_excluded = false;  // Once a text is excluded, so is every longer one.
  uint32_t min = 1;             // How often its production stands in it.
  uint32_t max = 1;
  bool is_lazy = false;
  bool is_of_lexer = false;  // It is the rule of a token or a fragment.

  // For a character: the one to write by default, and whether the others only differ in case.
  char32_t simplest_character = 0;
  bool is_letter_of_a_word = false;

  DerivationSize shortest = {};
  uint32_t shortest_production = 0;
  bool is_fixed = false;  // It can be written in only one way, apart from case and spacing.
};

// A place within a production. A repeat has a state for each count that it must tell apart.
struct State {
  SymbolId next = kNoSymbol;
  StateId after = 0;
  bool is_final = false;
  bool is_lazy = false;  // A lexer prefers to end here.
};

// One alternative of a lexer's rule.
struct TokenRule {
  enum class Effect : uint8_t { kEmit, kHide, kMore };
  struct ModeChange {
    LexerCommand::Kind kind;
    uint32_t mode;
  };

  SymbolId symbol;
  uint32_t rule;  // Equal for the alternatives of one rule.
  uint32_t type;
  uint32_t mode = 0;
  Effect effect = Effect::kEmit;
  std::vector<ModeChange> mode_changes = {};
  bool has_code = false;
};

struct Grammar {
  const Symbol& operator[](SymbolId id) const { return symbols[id]; }
  bool has_lexer() const { return mode_count > 0; }

  std::vector<Symbol> symbols;
  std::vector<State> states;
  SymbolId start = kNoSymbol;
  std::vector<TokenRule> token_rules;  // An earlier one wins a tie.
  uint32_t mode_count = 0;
  bool is_of_bytes = false;
  bool has_exceptions = false;
  std::vector<std::string> warnings;
};

// compiler.cc. An empty `start` stands for the first rule. Throws Error, with the file and line.
Grammar CompileGrammar(const GrammarSyntax& syntax, std::string_view start);

// analysis.cc. Fills in all that follows from the productions, and throws as above.
void AnalyzeGrammar(Grammar& grammar);

}  // namespace confute::internal

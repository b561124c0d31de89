// A grammar as its files state it, whatever their notation. Names are not yet resolved.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/grammar/range_set.h"

namespace confute::internal {

struct SourceFile {
  std::string name;
  std::string text;
};

inline constexpr uint32_t kAnyCount = UINT32_MAX;

struct Expression {
  enum class Form : uint8_t {
    kText,
    kCharacters,
    kRule,
    kProse,  // ABNF's <description>, which may be the name of a rule.
    kEnd,    // The end of the input.
    kSequence,
    kChoice,
    kRepeat,
    kExcept,  // What the first part matches, and the second does not.
    kAnyBut,  // Any one character or token that none of the parts is.
  };

  // A sequence or choice of one part is that part.
  static Expression Of(Form form, std::vector<Expression> parts) {
    if (parts.size() == 1 && (form == Form::kSequence || form == Form::kChoice))
      return std::move(parts.front());
    return {.form = form, .parts = std::move(parts)};
  }
  static Expression Repeat(Expression part, uint32_t min, uint32_t max) {
    Expression repeat = {.form = Form::kRepeat, .min = min, .max = max};
    repeat.parts.push_back(std::move(part));
    return repeat;
  }
  // `sign` is one of ? * +.
  static Expression Repeat(Expression part, char sign) {
    return Repeat(std::move(part), sign == '+' ? 1 : 0, sign == '?' ? 1 : kAnyCount);
  }

  Form form;
  std::string place = {};  // "file:line", for the forms that can be at fault.
  std::string name = {};
  std::u32string text = {};
  RangeSet characters = {};
  std::vector<Expression> parts = {};
  uint32_t min = 0;
  uint32_t max = 0;
  bool ignores_case = false;
  bool is_lazy = false;
};

// What an ANTLR lexer does once an alternative of a token's rule has matched.
struct LexerCommand {
  enum class Kind : uint8_t { kHide, kMore, kType, kSetMode, kPushMode, kPopMode };

  Kind kind;
  std::string argument = {};
};

struct Alternative {
  Expression expression;
  std::vector<LexerCommand> commands = {};
  bool has_code = false;  // An action or a predicate, which is ignored.
};

struct RuleDefinition {
  enum class Kind : uint8_t { kRule, kToken, kFragment };

  std::string name;
  std::string place;
  std::vector<Alternative> alternatives;  // None for a token that is only declared.
  Kind kind = Kind::kRule;
  std::string mode = {};
};

struct GrammarSyntax {
  std::vector<RuleDefinition> rules;
  bool has_lexer = false;
  bool is_of_bytes = false;  // Its characters are bytes, and not UTF-8.
  bool names_ignore_case = false;
  std::vector<std::string> warnings;
};

// The readers throw Error, with the file and line.
GrammarSyntax ReadAbnf(const SourceFile& file);
GrammarSyntax ReadEbnf(const SourceFile& file);

// Returns the file of another grammar that is named in this one, if there is one.
using GrammarFinder = std::function<std::optional<SourceFile>(const std::string& name)>;
// `lexer` takes the place of the file's tokenVocab, unless it is null.
GrammarSyntax ReadAntlr(const SourceFile& file, const SourceFile* lexer, const GrammarFinder& find);

}  // namespace confute::internal

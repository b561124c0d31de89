// Turns the syntax of a grammar into symbols and productions.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "absl/strings/ascii.h"
#include "engine/grammar/grammar.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/spelling.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// Limits how many names are followed to see whether an expression is a set of characters.
constexpr int kMaxSetLookups = 1000;

class GrammarCompiler {
  using Form = Expression::Form;
  using RuleKind = RuleDefinition::Kind;

 public:
  explicit GrammarCompiler(const GrammarSyntax& syntax)
      : syntax_(syntax),
        characters_(syntax.is_of_bytes ? RangeSet(0, UINT8_MAX) : RangeSet::Unicode()) {
    grammar_.is_of_bytes = syntax.is_of_bytes;
    grammar_.warnings = syntax.warnings;
  }

  Grammar Compile(std::string_view start) {
    DeclareRules();
    for (SymbolId id = 0; id < syntax_.rules.size(); ++id) DefineRule(id);
    grammar_.start = FindStart(start);
    if (syntax_.has_lexer) DefineTokens();
    AnalyzeGrammar(grammar_);
    return std::move(grammar_);
  }

 private:
  // Symbols 0 to n - 1 are the rules. For a token's rule that symbol spells it, and its id is also
  // the token's type.
  void DeclareRules() {
    for (const RuleDefinition& rule : syntax_.rules) {
      const SymbolId id =
          Add({.kind = Symbol::Kind::kChoice, .name = rule.name, .place = rule.place});
      if (const auto [known, is_new] = ids_.try_emplace(KeyOf(rule.name), id); !is_new) {
        throw Error(Format("{}: {} is already defined at {}", rule.place, rule.name,
                           syntax_.rules[known->second].place));
      }
      if (rule.kind == RuleKind::kRule) continue;
      grammar_.symbols[id].is_of_lexer = true;
      modes_.try_emplace(rule.mode, modes_.size());
      for (const Alternative& alternative : rule.alternatives) {
        for (const auto& [kind, argument] : alternative.commands) {
          if (kind == LexerCommand::Kind::kType) given_types_.insert(argument);
        }
      }
      const bool is_one_string = rule.kind == RuleKind::kToken && rule.alternatives.size() == 1 &&
                                 rule.alternatives[0].expression.form == Form::kText;
      if (is_one_string) types_by_text_.try_emplace(rule.alternatives[0].expression.text, id);
    }
    grammar_.mode_count = syntax_.has_lexer ? modes_.size() : 0;
  }

  void DefineRule(SymbolId id) {
    const RuleDefinition& rule = syntax_.rules[id];
    place_ = rule.place;
    is_of_tokens_ = syntax_.has_lexer && rule.kind == RuleKind::kRule;
    for (const Alternative& alternative : rule.alternatives) {
      Production production = ToProduction(alternative.expression);
      if (rule.kind == RuleKind::kToken) {
        const SymbolId spelling = AddChoice({production});
        grammar_.token_rules.push_back(ToTokenRule(id, alternative, spelling));
      }
      grammar_.symbols[id].productions.push_back(std::move(production));
    }
  }

  TokenRule ToTokenRule(SymbolId id, const Alternative& alternative, SymbolId spelling) const {
    TokenRule rule = {spelling, id, id, modes_.at(syntax_.rules[id].mode)};
    rule.has_code = alternative.has_code;
    for (const auto& [kind, argument] : alternative.commands) {
      if (kind == LexerCommand::Kind::kHide) {
        rule.effect = TokenRule::Effect::kHide;
      } else if (kind == LexerCommand::Kind::kMore) {
        rule.effect = TokenRule::Effect::kMore;
      } else if (kind == LexerCommand::Kind::kType) {
        rule.type = Resolve(argument, place_);
      } else {
        const auto mode =
            modes_.find(argument == "DEFAULT_MODE" || argument == "0" ? "" : argument);
        if (mode == modes_.end()) throw Error(Format("{}: there is no mode {}", place_, argument));
        rule.mode_changes.push_back({kind, mode->second});
      }
    }
    return rule;
  }

  // A string that only the parser has is a token too, and wins over the lexer's own rules.
  void DefineTokens() {
    std::vector<TokenRule>& rules = grammar_.token_rules;
    std::stable_partition(rules.begin(), rules.end(),
                          [&](const TokenRule& rule) { return rule.rule >= syntax_.rules.size(); });
    std::multimap<uint32_t, SymbolId> spellings;
    for (const TokenRule& rule : rules) {
      if (rule.effect == TokenRule::Effect::kEmit) spellings.emplace(rule.type, rule.symbol);
    }
    for (Symbol& symbol : grammar_.symbols) {
      if (symbol.kind != Symbol::Kind::kToken) continue;
      for (const auto [first, last] : symbol.members.ranges()) {
        for (auto it = spellings.lower_bound(first); it != spellings.upper_bound(last); ++it)
          symbol.productions.push_back({{it->second}});
      }
    }
  }

  SymbolId FindStart(std::string_view start) {
    const std::string& place = syntax_.rules.front().place;
    if (!start.empty()) {
      const SymbolId id = Resolve(std::string(start), place.substr(0, place.rfind(':')));
      if (syntax_.rules[id].kind == RuleKind::kRule) return id;
      place_ = syntax_.rules[id].place;
      return AddChoice(
          {{{TokenOf({.form = Form::kRule, .place = place_, .name = std::string(start)})}}});
    }
    for (SymbolId id = 0; id < syntax_.rules.size(); ++id) {
      if (syntax_.rules[id].kind == RuleKind::kRule) return id;
    }
    throw Error(Format("{}: this grammar has only tokens; name the file of its parser", place));
  }

  std::string KeyOf(const std::string& name) const {
    return syntax_.names_ignore_case ? absl::AsciiStrToLower(name) : name;
  }

  SymbolId Resolve(const std::string& name, const std::string& place) const {
    if (const auto known = ids_.find(KeyOf(name)); known != ids_.end()) return known->second;
    std::vector<std::string_view> names;
    names.reserve(syntax_.rules.size());
    for (const RuleDefinition& rule : syntax_.rules) names.emplace_back(rule.name);
    const std::string_view meant = NearestName(name, names);
    throw Error(Format("{}: the rule {} is not defined{}", place, name,
                       meant.empty() ? "" : Format("; did you mean {}?", meant)));
  }

  SymbolId Add(Symbol symbol) {
    if (symbol.place.empty()) symbol.place = place_;
    grammar_.symbols.push_back(std::move(symbol));
    return static_cast<SymbolId>(grammar_.symbols.size() - 1);
  }
  SymbolId AddChoice(std::vector<Production> productions) {
    return Add({.kind = Symbol::Kind::kChoice, .productions = std::move(productions)});
  }

  Production ToProduction(const Expression& expression) {
    Production production;
    Append(expression, production.symbols);
    return production;
  }

  // A character gets a symbol around it, since a parse tree has no parts for characters.
  SymbolId ToSymbol(const Expression& expression) {
    Production production = ToProduction(expression);
    const bool is_one = production.symbols.size() == 1 &&
                        grammar_[production.symbols[0]].kind != Symbol::Kind::kCharacter;
    return is_one ? production.symbols[0] : AddChoice({std::move(production)});
  }

  void Append(const Expression& expression, std::vector<SymbolId>& out) {
    if (expression.form == Form::kSequence) {
      for (const Expression& part : expression.parts) Append(part, out);
    } else if (expression.form == Form::kText && !is_of_tokens_) {
      for (const char32_t code : expression.text)
        out.push_back(LetterOf(code, expression.ignores_case));
    } else {
      out.push_back(SymbolOf(expression));
    }
  }

  SymbolId SymbolOf(const Expression& expression) {
    switch (expression.form) {
      case Form::kEnd:
        return Add({.kind = Symbol::Kind::kEnd});
      case Form::kProse:
        if (ids_.contains(KeyOf(expression.name)))
          return Resolve(expression.name, expression.place);
        return Add({.kind = Symbol::Kind::kChoice,
                    .name = "<" + expression.name + ">",
                    .place = expression.place});
      case Form::kRule:
        return RuleOf(expression);
      case Form::kChoice: {
        std::vector<Production> productions;
        productions.reserve(expression.parts.size());
        for (const Expression& part : expression.parts) productions.push_back(ToProduction(part));
        return AddChoice(std::move(productions));
      }
      case Form::kRepeat:
        return Add({.kind = Symbol::Kind::kRepeat,
                    .productions = {{{ToSymbol(expression.parts[0])}}},
                    .min = expression.min,
                    .max = expression.max,
                    .is_lazy = expression.is_lazy});
      default:
        return is_of_tokens_ ? TokenOf(expression) : CharactersOrExceptionOf(expression);
    }
  }

  SymbolId RuleOf(const Expression& reference) {
    const SymbolId id = Resolve(reference.name, reference.place);
    const bool is_of_lexer = syntax_.rules[id].kind != RuleKind::kRule;
    if (syntax_.has_lexer && !is_of_tokens_ && !is_of_lexer)
      throw Error(
          Format("{}: a token cannot use the parser's rule {}", reference.place, reference.name));
    return is_of_tokens_ && is_of_lexer ? TokenOf(reference) : id;
  }

  SymbolId LetterOf(char32_t code, bool ignores_case) {
    const auto [known, is_new] = letters_.try_emplace({code, ignores_case});
    if (!is_new) return known->second;
    const RangeSet letter(code, code);
    return known->second =
               Add({.kind = Symbol::Kind::kCharacter,
                    .members = (ignores_case ? letter.InBothCases() : letter).Within(characters_),
                    .simplest_character = code,
                    .is_letter_of_a_word = true});
  }

  SymbolId CharactersOrExceptionOf(const Expression& expression) {
    int lookups = 0;
    if (const std::optional<RangeSet> set = AsCharacters(expression, lookups))
      return Add({.kind = Symbol::Kind::kCharacter, .members = set->Within(characters_)});
    if (expression.form == Form::kAnyBut)
      throw Error(Format("{}: only single characters can follow ~", expression.place));
    grammar_.has_exceptions = true;
    return Add({.kind = Symbol::Kind::kExcept,
                .productions = {{{ToSymbol(expression.parts[0])}}},
                .excluded = ToSymbol(expression.parts[1])});
  }

  // The characters of an expression that matches exactly one.
  std::optional<RangeSet> AsCharacters(const Expression& expression, int& lookups) const {
    RangeSet all = expression.characters;
    const auto add = [&](const Expression& part) {
      const std::optional<RangeSet> set = AsCharacters(part, lookups);
      if (set) all = all.With(*set);
      return set.has_value();
    };
    switch (expression.form) {
      case Form::kText:
        if (expression.text.size() != 1) return std::nullopt;
        all = {expression.text[0], expression.text[0]};
        [[fallthrough]];
      case Form::kCharacters:
        return expression.ignores_case ? all.InBothCases() : all;
      case Form::kRule:
        if (++lookups > kMaxSetLookups) return std::nullopt;
        for (const Alternative& alternative :
             syntax_.rules[Resolve(expression.name, expression.place)].alternatives) {
          if (!add(alternative.expression)) return std::nullopt;
        }
        return all;
      case Form::kChoice:
      case Form::kAnyBut:
        if (!std::all_of(expression.parts.begin(), expression.parts.end(), add))
          return std::nullopt;
        return expression.form == Form::kChoice ? all : characters_.Without(all);
      case Form::kExcept: {
        const std::optional<RangeSet> kept = AsCharacters(expression.parts[0], lookups);
        return kept && add(expression.parts[1]) ? std::optional(kept->Without(all)) : std::nullopt;
      }
      default:
        return std::nullopt;
    }
  }

  // A token of one type is one symbol wherever it stands, so that its spellings can be exchanged.
  SymbolId TokenOf(const Expression& expression) {
    const RangeSet types = TypesOf(expression);
    if (expression.form == Form::kAnyBut)
      return Add({.kind = Symbol::Kind::kToken, .members = types});
    const uint32_t type = types.ranges().front().first;
    const auto [known, is_new] = tokens_.try_emplace(type);
    if (!is_new) return known->second;
    return known->second = Add({.kind = Symbol::Kind::kToken,
                                .name = grammar_[type].name,
                                .place = grammar_[type].place,
                                .members = types});
  }

  RangeSet TypesOf(const Expression& expression) {
    if (expression.form == Form::kText) {
      const uint32_t type = TypeOfText(expression);
      return {type, type};
    }
    if (expression.form == Form::kRule) {
      const SymbolId id = Resolve(expression.name, expression.place);
      if (syntax_.rules[id].kind == RuleKind::kToken || given_types_.contains(expression.name))
        return {id, id};
      throw Error(Format("{}: {} is not a token", expression.place, expression.name));
    }
    if (expression.form == Form::kEnd) return {};
    if (expression.form != Form::kChoice && expression.form != Form::kAnyBut)
      throw Error(Format("{}: only tokens can follow ~", place_));
    RangeSet types;
    for (const Expression& part : expression.parts) types = types.With(TypesOf(part));
    return expression.form == Form::kChoice ? types : RangeSet(0, INT32_MAX).Without(types);
  }

  uint32_t TypeOfText(const Expression& string) {
    const auto [known, is_new] = types_by_text_.try_emplace(string.text);
    if (!is_new) return known->second;
    Production spelling;
    for (const char32_t code : string.text)
      spelling.symbols.push_back(LetterOf(code, string.ignores_case));
    const SymbolId id = known->second = AddChoice({spelling});
    grammar_.token_rules.push_back({id, id, id});
    return id;
  }

  const GrammarSyntax& syntax_;
  const RangeSet characters_;
  Grammar grammar_;
  std::map<std::string, SymbolId> ids_;
  std::map<std::string, uint32_t> modes_ = {{"", 0}};
  std::map<std::u32string, uint32_t> types_by_text_;
  std::set<std::string> given_types_;  // By type(), which can make a token of a fragment.
  std::map<uint32_t, SymbolId> tokens_;
  std::map<std::pair<char32_t, bool>, SymbolId> letters_;
  std::string place_;          // Of the rule that is being defined.
  bool is_of_tokens_ = false;  // That rule's terminals are tokens.
};

}  // namespace

Grammar CompileGrammar(const GrammarSyntax& syntax, std::string_view start) {
  return GrammarCompiler(syntax).Compile(start);
}

}  // namespace confute::internal

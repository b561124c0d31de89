// Reads ANTLR 4 grammars: combined ones, or a parser with its lexer, and the files that they
// import.

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "engine/grammar/antlr_terminals.h"
#include "engine/grammar/scanner.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// What the files of one grammar have said so far.
struct AntlrGrammar {
  struct Reference {
    std::string name;
    std::string place;
    bool ignores_case;  // An imported file takes this option from the one that imports it.
  };

  GrammarSyntax syntax;
  std::map<std::string, size_t> files_by_rule;
  std::vector<RuleDefinition> declared_tokens;
  std::vector<Reference> imports;
  std::optional<Reference> vocabulary;
  std::set<std::string> names;  // Of the grammars that have been read.
  std::vector<std::string> places_of_code;
  std::string place_of_property;
  size_t files = 0;
};

class AntlrReader {
  using Form = Expression::Form;

 public:
  AntlrReader(const SourceFile& file, bool ignores_case, AntlrGrammar& grammar)
      : in_(file), grammar_(grammar), file_ignores_case_(ignores_case) {}

  void Read() {
    ++grammar_.files;
    for (Skip(); !in_.AtEnd(); Skip()) {
      if (TakeKeyword("lexer") || TakeKeyword("parser") || AtKeyword("grammar")) {
        ReadHeader();
      } else if (TakeKeyword("options")) {
        ReadOptions(file_ignores_case_);
      } else if (TakeKeyword("import")) {
        ReadImports();
      } else if (TakeKeyword("tokens")) {
        ReadDeclaredTokens();
      } else if (TakeKeyword("mode")) {
        mode_ = ExpectName();
        Expect(";");
      } else if (TakeKeyword("channels") || in_.Peek() == '@') {
        SkipNamedBlock();
      } else {
        ReadRule();
      }
    }
  }

 private:
  void Skip() { in_.SkipSpace("//", "/*"); }
  bool Take(std::string_view sign) {
    const bool is_there = in_.Take(sign);
    Skip();
    return is_there;
  }
  void Expect(std::string_view sign) {
    in_.Expect(sign);
    Skip();
  }
  std::string ExpectName() {
    std::string name = in_.TakeName("");
    if (name.empty()) in_.FailExpecting("a name");
    Skip();
    return name;
  }

  // Most of these words may also be the name of a rule.
  bool AtKeyword(std::string_view word) {
    const Scanner::Position start = in_.position();
    const bool is_word = in_.TakeName("") == word;
    Skip();
    const bool is_keyword = is_word && in_.Peek() != ':';
    in_.MoveTo(start);
    return is_keyword;
  }
  bool TakeKeyword(std::string_view word) { return AtKeyword(word) && Take(word); }

  // Skips code in the target language, whose strings and comments may hold brackets.
  void SkipCode(char open, char close) {
    const Scanner::Position start = in_.position();
    in_.Expect({&open, 1});
    for (int depth = 1; depth > 0;) {
      Skip();
      if (in_.AtEnd()) {
        in_.MoveTo(start);
        in_.Fail(Format("a bracket is not closed with {}", close));
      }
      const char c = in_.TakeByte();
      depth += c == open ? 1 : c == close ? -1 : 0;
      if (c == '\\') in_.TakeByte();
      while ((c == '"' || c == '\'') && !in_.AtEnd() && in_.Peek() != '\n' && !in_.Take({&c, 1}))
        in_.TakeBytes(in_.Peek() == '\\' ? 2 : 1);
    }
    Skip();
  }
  void SkipNamedBlock() {
    while (Take("@") || Take("::") || !in_.TakeName("").empty()) Skip();
    SkipCode('{', '}');
  }
  void SkipElementOptions() {
    if (in_.Take("<")) in_.TakeUntil(">", "a list of options");
    Skip();
  }

  void ReadHeader() {
    if (!TakeKeyword("grammar")) in_.FailExpecting("'grammar'");
    grammar_.names.insert(ExpectName());
    mode_.clear();
    Expect(";");
  }

  void ReadOptions(bool& ignores_case) {
    for (Expect("{"); !Take("}"); Skip()) {
      const std::string place = in_.Place();
      const std::string name = ExpectName();
      Expect("=");
      const std::string value = in_.TakeName("");
      if (Skip(); in_.Peek() == '}') in_.FailExpecting("';'");
      in_.TakeUntil(";", "an option");
      if (name == "caseInsensitive") ignores_case = value == "true";
      if (name == "tokenVocab" && !grammar_.vocabulary) grammar_.vocabulary = {value, place, false};
    }
  }

  void ReadImports() {
    do {
      const std::string place = in_.Place();
      std::string name = ExpectName();
      if (Take("=")) name = ExpectName();
      grammar_.imports.push_back({name, place, file_ignores_case_});
    } while (Take(","));
    Expect(";");
  }

  void ReadDeclaredTokens() {
    for (Expect("{"); !Take("}"); Take(",")) {
      const std::string place = in_.Place();
      grammar_.declared_tokens.push_back({ExpectName(), place, {}, RuleDefinition::Kind::kToken});
    }
  }

  void ReadRule() {
    const bool is_fragment = TakeKeyword("fragment");
    RuleDefinition rule = {"", in_.Place(), {}, RuleDefinition::Kind::kRule, mode_};
    rule.name = ExpectName();
    is_in_lexer_ = absl::ascii_isupper(rule.name.front());
    if (is_in_lexer_)
      rule.kind = is_fragment ? RuleDefinition::Kind::kFragment : RuleDefinition::Kind::kToken;
    ReadRuleHeading();
    do {
      rule.alternatives.push_back(ReadAlternative());
    } while (Take("|"));
    if (!Take(";")) in_.FailExpecting(Format("the ';' that ends {}", rule.name));
    while (TakeKeyword("catch") || TakeKeyword("finally")) {
      if (in_.Peek() == '[') SkipCode('[', ']');
      SkipCode('{', '}');
    }
    // A rule overrides those of the files that are imported later.
    if (grammar_.files_by_rule.try_emplace(rule.name, grammar_.files).first->second ==
        grammar_.files)
      grammar_.syntax.rules.push_back(std::move(rule));
  }

  void ReadRuleHeading() {
    ignores_case_ = file_ignores_case_;
    while (!Take(":")) {
      if (TakeKeyword("options")) {
        ReadOptions(ignores_case_);
      } else if (in_.Peek() == '@') {
        SkipNamedBlock();
      } else if (TakeKeyword("throws") || Take(",")) {
        ExpectName();
      } else if (TakeKeyword("returns") || TakeKeyword("locals") || in_.Peek() == '[') {
        SkipCode('[', ']');
      } else {
        in_.FailExpecting("':'");
      }
    }
  }

  Alternative ReadAlternative() {
    const size_t code_before = grammar_.places_of_code.size();
    Alternative alternative = {ReadSequence()};
    alternative.has_code = grammar_.places_of_code.size() > code_before;
    if (Take("#")) ExpectName();
    if (!Take("->")) return alternative;
    do {
      ReadCommand(alternative.commands);
    } while (Take(","));
    return alternative;
  }

  void ReadCommand(std::vector<LexerCommand>& commands) {
    using Kind = LexerCommand::Kind;
    static constexpr std::pair<std::string_view, Kind> kCommands[] = {
        {"skip", Kind::kHide},      {"channel", Kind::kHide}, {"more", Kind::kMore},
        {"type", Kind::kType},      {"mode", Kind::kSetMode}, {"pushMode", Kind::kPushMode},
        {"popMode", Kind::kPopMode}};
    std::string name = ExpectName();
    name.front() = absl::ascii_tolower(name.front());
    std::string argument;
    if (Take("(")) {
      argument = absl::ascii_isdigit(in_.Peek()) ? std::to_string(in_.TakeNumber(10, INT32_MAX))
                                                 : ExpectName();
      Skip();
      Expect(")");
    }
    if (name == "channel" && (argument == "0" || argument == "DEFAULT_TOKEN_CHANNEL")) return;
    for (const auto& [known, kind] : kCommands) {
      if (name == known) return commands.push_back({kind, argument});
    }
    in_.Fail(Format("there is no lexer command {}", name));
  }

  Expression ReadSequence() {
    std::vector<Expression> parts;
    SkipElementOptions();
    while (!in_.AtEnd() && !in_.PeekIsOneOf("|;)#") && !in_.rest().starts_with("->")) {
      if (in_.Peek() != '{') {
        parts.push_back(ReadRepetition());
        continue;
      }
      grammar_.places_of_code.push_back(in_.Place());
      SkipCode('{', '}');
      if (Take("?")) SkipElementOptions();
    }
    return Expression::Of(Form::kSequence, std::move(parts));
  }

  Expression ReadRepetition() {
    Expression element = ReadElement();
    if (element.form == Form::kRule && (Take("=") || Take("+="))) element = ReadElement();
    if (in_.Peek() == ':') in_.Fail("the rule before this one does not end with ';'");
    if (!in_.PeekIsOneOf("?*+")) return element;
    element = Expression::Repeat(std::move(element), in_.TakeByte());
    Skip();
    element.is_lazy = Take("?");
    return element;
  }

  Expression ReadElement() {
    if (in_.Peek() == '(') return ReadGroup();
    if (in_.Peek() == '~') return ReadNegation();
    Expression element = {.form = Form::kAnyBut, .place = in_.Place()};
    element.ignores_case = ignores_case_;
    if (in_.Peek() == '\'') {
      ReadStringOrRange(element);
    } else if (in_.Peek() == '[' && is_in_lexer_) {
      element.form = Form::kCharacters;
      element.characters = ReadAntlrSet(in_, has_partial_set_);
      if (has_partial_set_ && grammar_.place_of_property.empty())
        grammar_.place_of_property = element.place;
    } else if (!Take(".")) {
      element.name = in_.TakeName("");
      if (element.name.empty()) in_.FailExpecting("a name, a string or a bracket");
      element.form = element.name == "EOF" ? Form::kEnd : Form::kRule;
      Skip();
      if (in_.Peek() == '[' && !is_in_lexer_) SkipCode('[', ']');
    }
    Skip();
    SkipElementOptions();
    return element;
  }

  void ReadStringOrRange(Expression& element) {
    element.form = Form::kText;
    element.text = ReadAntlrString(in_);
    if (element.text.empty()) in_.Fail("a string cannot be empty");
    Skip();
    if (!Take("..")) return;
    const std::u32string last = ReadAntlrString(in_);
    if (!is_in_lexer_) in_.Fail("a range can stand only in a token's rule");
    if (element.text.size() != 1 || last.size() != 1 || last < element.text)
      in_.Fail("a range needs two characters, in order");
    element.form = Form::kCharacters;
    element.characters = {element.text.front(), last.front()};
  }

  Expression ReadNegation() {
    Expression negation = {.form = Form::kAnyBut, .place = in_.Place()};
    Expect("~");
    in_.Descend();
    has_partial_set_ = false;
    negation.parts.push_back(ReadElement());
    in_.Ascend();
    // Beyond ASCII, a character that is not known to have a property may still have it.
    if (has_partial_set_)
      negation.parts.push_back(
          {.form = Form::kCharacters, .characters = {kLastAscii + 1, kLastCodePoint}});
    return negation;
  }

  Expression ReadGroup() {
    const Scanner::Position start = in_.position();
    Expect("(");
    in_.Descend();
    if (TakeKeyword("options")) SkipCode('{', '}');
    Take(":");
    std::vector<Expression> alternatives;
    do {
      alternatives.push_back(ReadSequence());
    } while (Take("|"));
    in_.Ascend();
    if (Take(")")) return Expression::Of(Form::kChoice, std::move(alternatives));
    in_.MoveTo(start);
    in_.Fail("a bracket is not closed with )");
  }

  Scanner in_;
  AntlrGrammar& grammar_;
  std::string mode_;
  bool file_ignores_case_;
  bool ignores_case_ = false;
  bool is_in_lexer_ = false;
  bool has_partial_set_ = false;
};

void ReadReferenced(const AntlrGrammar::Reference& reference, const GrammarFinder& find,
                    AntlrGrammar& grammar) {
  if (!grammar.names.insert(reference.name).second) return;
  const std::optional<SourceFile> file = find(reference.name + ".g4");
  if (!file)
    throw Error(Format("{}: {}.g4 is not beside this grammar", reference.place, reference.name));
  AntlrReader(*file, reference.ignores_case, grammar).Read();
}

}  // namespace

GrammarSyntax ReadAntlr(const SourceFile& file, const SourceFile* lexer,
                        const GrammarFinder& find) {
  AntlrGrammar grammar;
  AntlrReader(file, /*ignores_case=*/false, grammar).Read();
  if (lexer != nullptr) {
    AntlrReader(*lexer, /*ignores_case=*/false, grammar).Read();
  } else if (const std::optional<AntlrGrammar::Reference> vocabulary = grammar.vocabulary) {
    ReadReferenced(*vocabulary, find, grammar);
  }
  for (size_t i = 0; i < grammar.imports.size(); ++i)  // NOLINT(modernize-loop-convert): it grows.
    ReadReferenced(AntlrGrammar::Reference(grammar.imports[i]), find, grammar);

  GrammarSyntax& syntax = grammar.syntax;
  syntax.has_lexer = true;
  for (RuleDefinition& token : grammar.declared_tokens) {
    if (grammar.files_by_rule.try_emplace(token.name).second)
      syntax.rules.push_back(std::move(token));
  }
  if (syntax.rules.empty()) throw Error(Format("{}:1: there are no rules", file.name));
  if (const std::vector<std::string>& places = grammar.places_of_code; !places.empty()) {
    syntax.warnings.push_back(Format("{}: actions and predicates are ignored; the grammar has {}",
                                     places.front(), places.size()));
  }
  if (!grammar.place_of_property.empty()) {
    syntax.warnings.push_back(
        Format("{}: beyond ASCII, only some members of a Unicode property are used",
               grammar.place_of_property));
  }
  return std::move(syntax);
}

}  // namespace confute::internal

// Reads the EBNF of the W3C, which section 6 of the XML 1.0 specification defines.

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/grammar/scanner.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

class EbnfReader {
  using Form = Expression::Form;

 public:
  explicit EbnfReader(const SourceFile& file) : in_(file) {}

  GrammarSyntax Read() {
    GrammarSyntax syntax;
    for (Skip(); !in_.AtEnd(); Skip()) {
      RuleDefinition rule = {"", in_.Place(), {}};
      rule.name = TakeRuleName();
      if (rule.name.empty()) in_.FailExpecting("the name of a rule");
      Skip();
      if (in_.Peek() == '=')
        in_.Fail("only the W3C's EBNF is read, whose rules have ::=, and not ISO's");
      in_.Expect("::=");
      for (Expression& alternative : ReadAlternatives())
        rule.alternatives.push_back({std::move(alternative)});
      syntax.rules.push_back(std::move(rule));
    }
    if (syntax.rules.empty()) in_.Fail("there are no rules");
    if (!place_of_escape_.empty()) {
      syntax.warnings.push_back(
          place_of_escape_ +
          ": a backslash stands for itself in EBNF; for \\t, \\n and \\r, write #x9, #xA and #xD");
    }
    return syntax;
  }

 private:
  // Also skips the notes on constraints, such as [ WFC: Element Type Match ].
  void Skip() {
    for (in_.SkipSpace("//", "/*"); in_.Peek() == '['; in_.SkipSpace("//", "/*")) {
      const Scanner::Position start = in_.position();
      in_.TakeByte();
      in_.SkipSpace("");
      const std::string word = absl::AsciiStrToLower(in_.TakeName(""));
      if ((word != "wfc" && word != "vc" && word != "nsc") || !in_.Take(":"))
        return in_.MoveTo(start);
      in_.TakeUntil("]", "a constraint");
    }
  }

  // A name may hold a hyphen, but does not end with one.
  std::string TakeName() {
    std::string name = in_.TakeName(".");
    while (!name.empty() && in_.rest().size() > 1 && in_.Peek() == '-' &&
           absl::ascii_isalpha(in_.rest()[1])) {
      name += in_.TakeByte();
      name += in_.TakeName(".");
    }
    return name;
  }

  // A specification numbers its rules, as in "[4a] NameChar".
  std::string TakeRuleName() {
    const Scanner::Position start = in_.position();
    if (in_.Take("[") && absl::ascii_isdigit(in_.Peek())) {
      while (absl::ascii_isalnum(in_.Peek())) in_.TakeByte();
      if (in_.Take("]")) {
        in_.SkipSpace("");
        return TakeName();
      }
    }
    in_.MoveTo(start);
    return TakeName();
  }

  bool AtRule() {
    const Scanner::Position start = in_.position();
    const bool is_numbered = in_.Peek() == '[';
    const bool has_name = !TakeRuleName().empty();
    // A class such as [01] at the end of a line is no number of the next rule.
    const bool is_on_one_line = !is_numbered || in_.position().line == start.line;
    Skip();
    const bool has_sign = in_.rest().starts_with("::=");
    in_.MoveTo(start);
    return has_name && has_sign && is_on_one_line;
  }

  std::vector<Expression> ReadAlternatives() {
    std::vector<Expression> alternatives;
    do {
      std::vector<Expression> parts;
      for (Skip(); !in_.AtEnd() && !in_.PeekIsOneOf("|)") && !AtRule(); Skip())
        parts.push_back(ReadDifference());
      alternatives.push_back(Expression::Of(Form::kSequence, std::move(parts)));
    } while (in_.Take("|"));
    return alternatives;
  }

  Expression ReadDifference() {
    std::vector<Expression> parts;
    parts.push_back(ReadRepetition());
    std::vector<Expression> excluded;
    while (in_.Take("-")) {
      Skip();
      excluded.push_back(ReadRepetition());
    }
    if (excluded.empty()) return std::move(parts.front());
    parts.push_back(Expression::Of(Form::kChoice, std::move(excluded)));
    return Expression::Of(Form::kExcept, std::move(parts));
  }

  Expression ReadRepetition() {
    Expression element = ReadElement();
    Skip();
    if (!in_.PeekIsOneOf("?*+")) return element;
    element = Expression::Repeat(std::move(element), in_.TakeByte());
    Skip();
    return element;
  }

  void NoteEscapes(char close) {
    const std::string_view text = in_.rest().substr(0, in_.rest().find(close, 1));
    for (const char* escape : {"\\t", "\\n", "\\r"}) {
      if (place_of_escape_.empty() && text.find(escape) != text.npos)
        place_of_escape_ = in_.Place();
    }
  }

  Expression ReadElement() {
    const Scanner::Position start = in_.position();
    if (in_.PeekIsOneOf("'\"[")) NoteEscapes(in_.Peek() == '[' ? ']' : in_.Peek());
    if (in_.Take("(")) {
      in_.Descend();
      Expression group = Expression::Of(Form::kChoice, ReadAlternatives());
      in_.Ascend();
      if (in_.Take(")")) return group;
      in_.MoveTo(start);
      in_.Fail("a bracket is not closed with )");
    }
    if (in_.PeekIsOneOf("'\""))
      return {.form = Form::kText, .text = in_.TakeQuoted(in_.TakeByte())};
    if (in_.rest().starts_with("#x")) return {.form = Form::kText, .text = {ReadCharacter()}};
    if (in_.Take("[")) return ReadClass();
    Expression rule = {.form = Form::kRule, .place = in_.Place(), .name = TakeName()};
    if (rule.name.empty()) in_.FailExpecting("a name, a string, a class or a bracket");
    return rule;
  }

  char32_t ReadCharacter() {
    if (in_.AtEnd() || in_.Peek() == '\n') in_.Fail("a class is not closed with ]");
    const bool is_code = in_.rest().size() > 2 && absl::ascii_isxdigit(in_.rest()[2]);
    return is_code && in_.Take("#x") ? in_.TakeNumber(16, kLastCodePoint) : in_.TakeCodePoint();
  }

  Expression ReadClass() {
    const bool is_negated = in_.Take("^");
    std::vector<RangeSet::Range> ranges;
    while (!in_.Take("]")) {
      const char32_t first = ReadCharacter();
      const bool is_range = !in_.rest().starts_with("-]") && in_.Take("-");
      ranges.push_back({first, is_range ? ReadCharacter() : first});
      if (ranges.back().last < first) in_.Fail("a range ends before it starts");
    }
    if (ranges.empty()) in_.Fail("a class is empty");
    const RangeSet listed(std::move(ranges));
    return {.form = Form::kCharacters,
            .characters = is_negated ? RangeSet::Unicode().Without(listed) : listed};
  }

  Scanner in_;
  std::string place_of_escape_;
};

}  // namespace

GrammarSyntax ReadEbnf(const SourceFile& file) { return EbnfReader(file).Read(); }

}  // namespace confute::internal

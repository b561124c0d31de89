// Reads ABNF, as RFC 5234 and RFC 7405 define it.

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "engine/grammar/scanner.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// The core rules of RFC 5234, which a grammar may use without defining them.
constexpr std::string_view kCoreRules = R"(
  ALPHA = %x41-5A / %x61-7A   DIGIT = %x30-39   HEXDIG = DIGIT / %x41-46 / %x61-66   BIT = %x30-31
  CR = %x0D   LF = %x0A   CRLF = CR LF   SP = %x20   HTAB = %x09   DQUOTE = %x22
  WSP = SP / HTAB   LWSP = *([CRLF] WSP)
  CHAR = %x01-7F   VCHAR = %x21-7E   CTL = %x00-1F / %x7F   OCTET = %x00-FF)";

class AbnfReader {
  using Form = Expression::Form;

 public:
  explicit AbnfReader(const SourceFile& file) : in_(file) {}

  GrammarSyntax Read() {
    for (Skip(); !in_.AtEnd(); Skip()) ReadRule();
    if (syntax_.rules.empty()) in_.Fail("there are no rules");
    syntax_.is_of_bytes = highest_code_ <= UINT8_MAX;
    in_ = Scanner({"the core rules", std::string(kCoreRules)});
    is_in_core_ = true;
    for (Skip(); !in_.AtEnd(); Skip()) ReadRule();
    syntax_.names_ignore_case = true;
    return std::move(syntax_);
  }

 private:
  void Skip() { in_.SkipSpace(";"); }

  // Rules that were cut out of an RFC are indented, so a rule is known by its equals sign.
  bool AtRule() {
    const Scanner::Position start = in_.position();
    const bool has_name = !in_.TakeName("-").empty();
    Skip();
    const bool has_sign = in_.Peek() == '=';
    in_.MoveTo(start);
    return has_name && has_sign;
  }

  void ReadRule() {
    const Scanner::Position start = in_.position();
    RuleDefinition rule = {"", in_.Place(), {}};
    rule.name = in_.TakeName("-");
    if (rule.name.empty()) in_.FailExpecting("the name of a rule");
    Skip();
    in_.Expect("=");
    const bool extends = in_.Take("/");
    const auto [known, is_new] =
        indices_.try_emplace(absl::AsciiStrToLower(rule.name), syntax_.rules.size());
    if (!is_new && !extends && !is_in_core_) {
      in_.MoveTo(start);
      in_.Fail(Format("{} is already defined at {}; use =/ to add to it", rule.name,
                      syntax_.rules[known->second].place));
    }
    if (is_new) syntax_.rules.push_back(std::move(rule));
    if (is_new && extends) only_extended_.insert(known->second);
    for (Expression& alternative : ReadAlternatives()) {
      if (is_new || !is_in_core_ || only_extended_.contains(known->second))
        syntax_.rules[known->second].alternatives.push_back({std::move(alternative)});
    }
  }

  std::vector<Expression> ReadAlternatives() {
    std::vector<Expression> alternatives;
    do {
      std::vector<Expression> parts;
      do {
        Skip();
        parts.push_back(ReadRepetition());
        Skip();
      } while (!in_.AtEnd() && !in_.PeekIsOneOf("/)]") && !AtRule());
      alternatives.push_back(Expression::Of(Form::kSequence, std::move(parts)));
    } while (in_.Take("/"));
    return alternatives;
  }

  uint32_t ReadCount(uint32_t otherwise) {
    return absl::ascii_isdigit(in_.Peek()) ? in_.TakeNumber(10, kMaxGrammarCount) : otherwise;
  }

  Expression ReadRepetition() {
    if (!absl::ascii_isdigit(in_.Peek()) && in_.Peek() != '*') return ReadElement();
    const uint32_t min = ReadCount(0);
    const uint32_t max = in_.Take("*") ? ReadCount(kAnyCount) : min;
    if (min > max) in_.Fail(Format("{}*{} asks for more than it allows", min, max));
    Skip();
    return Expression::Repeat(ReadElement(), min, max);
  }

  Expression ReadGroup(std::string_view end) {
    const Scanner::Position start = in_.position();
    in_.Descend();
    Expression group = Expression::Of(Form::kChoice, ReadAlternatives());
    in_.Ascend();
    if (in_.Take(end)) return group;
    in_.MoveTo(start);
    in_.Fail(Format("a bracket is not closed with {}", end));
  }

  Expression ReadElement() {
    if (in_.Take("(")) return ReadGroup(")");
    if (in_.Take("[")) return Expression::Repeat(ReadGroup("]"), '?');
    if (in_.Peek() == '"') return ReadString(/*ignores_case=*/true);
    if (in_.Take("%")) return ReadValue();
    Expression named = {.form = in_.Take("<") ? Form::kProse : Form::kRule, .place = in_.Place()};
    if (named.form == Form::kProse) {
      named.name = in_.TakeUntil(">", "a description");
    } else if (AtRule() || (named.name = in_.TakeName("-")).empty()) {
      in_.FailExpecting("a name, a string, a value or a bracket");
    }
    return named;
  }

  Expression ReadString(bool ignores_case) {
    in_.Expect("\"");
    Expression string = {
        .form = Form::kText, .text = in_.TakeQuoted('"'), .ignores_case = ignores_case};
    if (std::any_of(string.text.begin(), string.text.end(),
                    [](char32_t c) { return c > kLastAscii; }))
      highest_code_ = kLastCodePoint;
    return string;
  }

  uint32_t ReadCode(int base) {
    const uint32_t code = in_.TakeNumber(base, kLastCodePoint);
    highest_code_ = std::max(highest_code_, code);
    return code;
  }

  Expression ReadValue() {
    if (!in_.PeekIsOneOf("xdbsiXDBSI")) in_.FailExpecting("x, d, b, s or i after %");
    const char letter = absl::ascii_tolower(in_.TakeByte());
    if (letter == 's' || letter == 'i') return ReadString(/*ignores_case=*/letter == 'i');
    const int base = letter == 'x' ? 16 : letter == 'd' ? 10 : 2;
    const uint32_t first = ReadCode(base);
    if (in_.Take("-")) {
      const uint32_t last = ReadCode(base);
      if (last < first) in_.Fail("a range ends before it starts");
      return {.form = Form::kCharacters, .characters = {first, last}};
    }
    Expression values = {.form = Form::kText, .text = {first}};
    while (in_.Take(".")) values.text.push_back(ReadCode(base));
    return values;
  }

  Scanner in_;
  GrammarSyntax syntax_;
  std::map<std::string, size_t> indices_;
  uint32_t highest_code_ = 0;
  std::set<size_t> only_extended_;  // These may add to core rules.
  bool is_in_core_ = false;
};

}  // namespace

GrammarSyntax ReadAbnf(const SourceFile& file) { return AbnfReader(file).Read(); }

}  // namespace confute::internal

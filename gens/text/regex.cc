// Parses a regular expression into a pattern. Where dialects disagree, the syntax is an error.

#include <confute/gen/regex.h>

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"
#include "gens/text/pattern.h"

namespace confute {
namespace internal {
namespace {

constexpr size_t kMaxRegexBytes = 65'536;
constexpr int kMaxRegexNesting = 100;
// Limits each count, and the number of parts once every repeat is written out its minimum times.
constexpr size_t kMaxRegexExpansion = 100'000;

struct NamedRegexClass {
  std::string_view name;
  char perl_letter;
  std::string_view bounds;  // The first and last character of each run.
};

constexpr NamedRegexClass kNamedRegexClasses[] = {{"alnum", 0, "09AZaz"},
                                                  {"alpha", 0, "AZaz"},
                                                  {"ascii", 0, {"\0\x7F", 2}},
                                                  {"blank", 0, "\t\t  "},
                                                  {"cntrl", 0, {"\0\x1F\x7F\x7F", 4}},
                                                  {"digit", 'd', "09"},
                                                  {"graph", 0, "!~"},
                                                  {"lower", 0, "az"},
                                                  {"print", 0, " ~"},
                                                  {"punct", 0, "!/:@[`{~"},
                                                  {"space", 's', "\t\r  "},
                                                  {"upper", 0, "AZ"},
                                                  {"word", 'w', "09AZ__az"},
                                                  {"xdigit", 0, "09AFaf"}};

class RegexParser {
 public:
  explicit RegexParser(std::string_view regex) : regex_(regex) {}

  Pattern Parse() {
    if (regex_.size() > kMaxRegexBytes) {
      Fail(kMaxRegexBytes, Format("the pattern is over the limit of {} bytes", kMaxRegexBytes));
    }
    Part whole = ParseChoice();
    if (!AtEnd()) Fail(at_, "this ) closes no group");
    return std::move(whole.pattern);
  }

 private:
  using Runs = std::vector<CharacterSet::Run>;

  struct Part {
    Pattern pattern;
    size_t expansion = 1;
  };

  [[noreturn]] void Fail(size_t at, std::string_view problem) const {
    constexpr size_t kShownBytes = 200;
    ReportMisuse(Format("gen::Regex: {}, at byte {} of /{}{}/", problem, at,
                        regex_.substr(0, kShownBytes), regex_.size() > kShownBytes ? "..." : ""));
  }

  bool AtEnd() const { return at_ == regex_.size(); }
  bool Sees(std::string_view text) const { return regex_.substr(at_).starts_with(text); }
  bool SeesOneOf(std::string_view characters) const {
    return !AtEnd() && characters.find(regex_[at_]) != std::string_view::npos;
  }
  bool Take(std::string_view text) {
    if (!Sees(text)) return false;
    at_ += text.size();
    return true;
  }

  // A number that is too large for its type reads as the largest.
  std::optional<uint32_t> TakeNumber(int base, size_t max_digits = std::string_view::npos) {
    const std::string_view digits = regex_.substr(at_, max_digits);
    uint32_t number = UINT32_MAX;
    const char* end =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
    if (end == digits.data()) return std::nullopt;
    at_ += end - digits.data();
    return number;
  }

  void CheckExpansion(size_t expansion, size_t at) const {
    if (expansion <= kMaxRegexExpansion) return;
    Fail(at, Format("with its repeats written out, the pattern is over the limit of {} parts",
                    kMaxRegexExpansion));
  }

  Part ParseChoice() {
    std::vector<Pattern> branches;
    size_t expansion = 1;
    do {
      Part branch = ParseSequence();
      expansion = std::max(expansion, branch.expansion);
      branches.push_back(std::move(branch.pattern));
    } while (Take("|"));
    if (branches.size() == 1) return {std::move(branches.front()), expansion};
    return {Pattern::Choice(std::move(branches)), expansion + 1};
  }

  Part ParseSequence() {
    std::vector<Pattern> parts;
    size_t expansion = 0;
    if (depth_ == 0 && !Take("^")) Take("\\A");
    while (!AtEnd() && !SeesOneOf("|)") && !TakeFinalAnchor()) {
      const size_t start = at_;
      Part part = ParseRepeat();
      CheckExpansion(expansion += part.expansion, start);
      if (!parts.empty() && parts.back().form == Pattern::Form::kLiteral &&
          part.pattern.form == Pattern::Form::kLiteral) {
        parts.back().text += part.pattern.text;
      } else {
        parts.push_back(std::move(part.pattern));
      }
    }
    if (parts.size() == 1) return {std::move(parts.front()), expansion};
    return {Pattern::Sequence(std::move(parts)), std::max<size_t>(expansion, 1)};
  }

  bool TakeFinalAnchor() {
    const size_t start = at_;
    if (depth_ == 0 && (Take("$") || Take("\\z")) && (AtEnd() || Sees("|"))) return true;
    at_ = start;
    return false;
  }

  Part ParseRepeat() {
    Part atom = ParseAtom();
    const size_t start = at_;
    const std::optional<SizeRange> count = TakeQuantifier();
    if (!count) return atom;
    Take("?");  // A lazy repeat matches the same whole strings.
    if (SeesOneOf("*+?{")) Fail(at_, "a possessive or doubled quantifier is not supported");
    const size_t expansion = atom.expansion * std::max<size_t>(count->min, 1);
    CheckExpansion(expansion, start);
    if (const std::string& text = atom.pattern.text;
        atom.pattern.form == Pattern::Form::kLiteral && text.size() == 1) {
      const auto code = static_cast<char32_t>(text.front());
      atom.pattern = Pattern::Character(CharacterSet({{code, code}}));
    }
    return {Pattern::Repeat(std::move(atom.pattern), *count), expansion};
  }

  std::optional<SizeRange> TakeQuantifier() {
    const size_t start = at_;
    if (Take("*")) return SizeRange{0, kUnbounded};
    if (Take("+")) return SizeRange{1, kUnbounded};
    if (Take("?")) return SizeRange{0, 1};
    if (!Take("{")) return std::nullopt;
    const std::optional<uint32_t> min = TakeNumber(10);
    const std::optional<uint32_t> max = Take(",") ? TakeNumber(10) : min;
    if (!min || !Take("}")) Fail(start, "a count must be {n}, {n,} or {n,m}; a brace is \\{");
    if (std::max(*min, max.value_or(0)) > kMaxRegexExpansion) {
      Fail(start, Format("a count is over the limit of {}", kMaxRegexExpansion));
    }
    if (max && *max < *min) Fail(start, "the bounds of the count are out of order");
    return SizeRange{*min, max ? *max : kUnbounded};
  }

  Part ParseAtom() {
    const size_t start = at_;
    if (SeesOneOf("*+?{")) Fail(start, "there is nothing to repeat");
    if (SeesOneOf("^$") || Sees("\\A") || Sees("\\z")) {
      Fail(start, "an anchor is supported only at an end of the pattern, outside groups");
    }
    if (Take("(")) return ParseGroup(start);
    if (Take("[")) return ClassPart(ParseClass(start), start);
    if (Take(".")) return ClassPart(AsciiOutside({{'\n', '\n'}, {'\r', '\r'}}), start);
    if (std::optional<Runs> runs = TakePerlClass()) return ClassPart(std::move(*runs), start);
    std::string literal;
    AppendUtf8(ParseCharacter(), literal);
    return {Pattern::Literal(std::move(literal))};
  }

  Part ParseGroup(size_t start) {
    if (Sees("?=") || Sees("?!") || Sees("?<=") || Sees("?<!")) {
      Fail(start, "lookahead and lookbehind are not supported");
    }
    if (Take("?<") || Take("?P<")) {
      const size_t name = at_;
      while (!AtEnd() && (absl::ascii_isalnum(regex_[at_]) || Sees("_"))) ++at_;
      if (at_ == name || !Take(">")) Fail(name, "a group's name must be a word, closed by >");
    } else if (!Take("?:") && Sees("?")) {
      Fail(start, "flags and special groups are not supported");
    }
    if (++depth_ > kMaxRegexNesting) {
      Fail(start, Format("groups are nested over the limit of {} deep", kMaxRegexNesting));
    }
    Part inner = ParseChoice();
    --depth_;
    if (!Take(")")) Fail(start, "this group is not closed");
    return inner;
  }

  Part ClassPart(Runs runs, size_t start) const {
    CharacterSet characters(std::move(runs));
    if (characters.empty())
      Fail(start, "this class leaves no ASCII character; list what it allows");
    return {Pattern::Character(std::move(characters))};
  }

  Runs ParseClass(size_t start) {
    const bool is_negated = Take("^");
    if (Sees("]")) Fail(start, "a class cannot be empty; a bracket is \\]");
    Runs runs;
    while (!Take("]")) {
      if (AtEnd()) Fail(start, "this class is not closed");
      const Runs item = ParseClassItem();
      runs.insert(runs.end(), item.begin(), item.end());
    }
    return is_negated ? AsciiOutside(std::move(runs)) : runs;
  }

  Runs ParseClassItem() {
    const size_t start = at_;
    const auto sees_range = [this] { return Sees("-") && !Sees("-]") && at_ + 1 < regex_.size(); };
    if (std::optional<Runs> runs = TakeNamedClass()) {
      if (sees_range()) Fail(start, "a range cannot start with a class");
      return std::move(*runs);
    }
    const char32_t first = ParseCharacter();
    if (!sees_range()) return {{first, first}};
    Take("-");
    if (TakeNamedClass()) Fail(start, "a range cannot end with a class");
    const char32_t last = ParseCharacter();
    if (last < first) Fail(start, "the ends of this range are out of order");
    return {{first, last}};
  }

  std::optional<Runs> TakeNamedClass() {
    const size_t start = at_;
    if (Sees("[.") || Sees("[="))
      Fail(start, "collating elements are not supported; a bracket is \\[");
    if (!Take("[:")) return TakePerlClass();
    const bool is_negated = Take("^");
    std::optional<Runs> runs =
        NamedRuns([this](const auto& known) { return Take(std::string(known.name) + ":]"); });
    if (!runs) Fail(start, "there is no such POSIX class");
    return is_negated ? AsciiOutside(std::move(*runs)) : runs;
  }

  std::optional<Runs> TakePerlClass() {
    if (!Take("\\")) return std::nullopt;
    if (!SeesOneOf("dswDSW")) {
      --at_;
      return std::nullopt;
    }
    const bool is_negated = SeesOneOf("DSW");
    const int letter = regex_[at_++] + (is_negated ? 'a' - 'A' : 0);
    Runs runs = *NamedRuns([letter](const auto& known) { return known.perl_letter == letter; });
    return is_negated ? AsciiOutside(std::move(runs)) : runs;
  }

  char32_t ParseCharacter() {
    if (Sees("\\")) return ParseEscape();
    const std::optional<char32_t> code = FirstCodePoint(regex_.substr(at_));
    if (!code) Fail(at_, "the pattern is not valid UTF-8");
    at_ += Utf8Size(*code);
    return *code;
  }

  char32_t ParseEscape() {
    constexpr std::string_view kControlLetters = "afnrtv";
    constexpr std::string_view kControlCodes = "\a\f\n\r\t\v";
    const size_t start = at_++;
    if (AtEnd()) Fail(start, "the pattern ends in a backslash");
    if (SeesOneOf(kControlLetters)) return kControlCodes[kControlLetters.find(regex_[at_++])];
    if (SeesOneOf(R"( !"#$%&'()*+,-./:;=?@[\]^_`{|}~)")) return regex_[at_++];
    if (Take("x")) return ParseHexEscape(start, 2);
    if (Take("u")) return ParseHexEscape(start, 4);
    if (Take("0")) {
      if (SeesOneOf("0123456789")) Fail(start, "octal escapes are not supported; use \\x");
      return 0;
    }
    if (SeesOneOf("123456789kg")) Fail(start, "back references are not supported");
    if (SeesOneOf("bB<>")) Fail(start, "word boundaries are not supported");
    if (SeesOneOf("pP")) Fail(start, "Unicode properties are not supported");
    Fail(start, "this escape is not supported");
  }

  char32_t ParseHexEscape(size_t start, size_t digits) {
    const bool is_braced = Take("{");
    const size_t first_digit = at_;
    const std::optional<uint32_t> code = is_braced ? TakeNumber(16) : TakeNumber(16, digits);
    if (!code || (is_braced ? !Take("}") : at_ - first_digit != digits)) {
      Fail(start, Format("this escape needs {} hex digits, or some in braces", digits));
    }
    if (!IsScalarValue(*code)) Fail(start, "this escape is a surrogate, or is past U+10FFFF");
    return *code;
  }

  template <class Predicate>
  static std::optional<Runs> NamedRuns(Predicate is_wanted) {
    for (const NamedRegexClass& known : kNamedRegexClasses) {
      if (!is_wanted(known)) continue;
      Runs runs;
      for (size_t i = 0; i < known.bounds.size(); i += 2) {
        runs.push_back(
            {static_cast<char32_t>(known.bounds[i]), static_cast<char32_t>(known.bounds[i + 1])});
      }
      return runs;
    }
    return std::nullopt;
  }

  static Runs AsciiOutside(Runs runs) {
    const CharacterSet inside(std::move(runs));
    Runs outside;
    for (char32_t code = 0; code <= kLastAscii; ++code) {
      if (inside.Has(code)) continue;
      if (outside.empty() || outside.back().last + 1 != code) outside.push_back({code, code});
      outside.back().last = code;
    }
    return outside;
  }

  std::string_view regex_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace
}  // namespace internal

internal::PatternGenerator gen::Regex(std::string_view pattern) {
  return {internal::RegexParser(pattern).Parse(), internal::Format("does not match /{}/", pattern)};
}

}  // namespace confute

#include "engine/grammar/scanner.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// Text that was copied from a web page has these.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

}  // namespace

Scanner::Scanner(const SourceFile& file)
    : name_(file.name), text_(absl::StrReplaceAll(file.text, {{"\r\n", "\n"}, {"\r", "\n"}})) {
  if (text_.find('\0') != text_.npos) Fail("this is not UTF-8 text; it may be UTF-16");
  Take(kByteOrderMark);
}

std::string Scanner::Place() const { return Format("{}:{}", name_, position_.line); }

std::string_view Scanner::TakeBytes(size_t count) {
  const std::string_view taken = rest().substr(0, count);
  position_.offset += taken.size();
  position_.line += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
  return taken;
}

bool Scanner::Take(std::string_view word) {
  return rest().starts_with(word) && !TakeBytes(word.size()).empty();
}

void Scanner::Expect(std::string_view word) {
  if (!Take(word)) FailExpecting(Format("'{}'", word));
}

char32_t Scanner::TakeCodePoint() {
  const std::optional<char32_t> code = FirstCodePoint(rest());
  if (!code) Fail(AtEnd() ? "the file ends too early" : "this is not UTF-8 text");
  TakeBytes(Utf8Size(*code));
  return *code;
}

std::string Scanner::TakeName(std::string_view others) {
  std::string name;
  if (!absl::ascii_isalpha(Peek()) && Peek() != '_') return name;
  while (absl::ascii_isalnum(Peek()) || Peek() == '_' || PeekIsOneOf(others)) name += TakeByte();
  return name;
}

uint32_t Scanner::TakeNumber(int base, uint32_t max, size_t max_digits) {
  const std::string_view digits = rest().substr(0, max_digits);
  uint32_t number = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (end == digits.data()) FailExpecting(Format("a number in base {}", base));
  const std::string_view taken = TakeBytes(end - digits.data());
  if (error != std::errc() || number > max)
    Fail(Format("the number {} is over the limit of {}", taken.substr(0, 20), max));
  return number;
}

std::string_view Scanner::TakeUntil(std::string_view end, std::string_view what) {
  const size_t size = rest().find(end);
  if (size == std::string_view::npos) Fail(Format("{} is not closed with {}", what, end));
  return TakeBytes(size + end.size()).substr(0, size);
}

std::u32string Scanner::TakeQuoted(char quote) {
  std::u32string text;
  while (!Take({&quote, 1})) {
    if (AtEnd() || Peek() == '\n') Fail(Format("a string is not closed with {}", quote));
    text += TakeCodePoint();
  }
  return text;
}

void Scanner::SkipSpace(std::string_view line_comment, std::string_view block_comment) {
  while (true) {
    if (absl::ascii_isspace(Peek())) {
      TakeByte();
    } else if (Take(line_comment)) {
      TakeBytes(rest().find('\n'));
    } else if (Take(block_comment)) {
      TakeUntil("*/", "a comment");
    } else if (!Take(kNoBreakSpace) && !Take(kByteOrderMark)) {
      return;
    }
  }
}

void Scanner::Descend() {
  if (++depth_ > kMaxGrammarNesting)
    Fail(Format("this is nested more than {} deep", kMaxGrammarNesting));
}

void Scanner::Fail(std::string_view problem) const {
  throw Error(Format("{}: {}", Place(), problem));
}

void Scanner::FailExpecting(std::string_view wanted) const {
  std::string found = "the end of the file";
  if (const std::optional<char32_t> code = FirstCodePoint(rest())) {
    const std::string_view word =
        rest().substr(0, std::min<size_t>(rest().find_first_of(" \t\n"), 20));
    found = *code == '\n'                ? "the end of the line"
            : *code < '!' || *code > '~' ? CodePointName(*code)
                                         : Format("\"{}\"", word);
  } else if (!AtEnd()) {
    found = "a byte that is not UTF-8";
  }
  Fail(Format("expected {}, but found {}", wanted, found));
}

}  // namespace confute::internal

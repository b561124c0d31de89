#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "engine/corpus/text_case.h"
#include "engine/corpus/text_numbers.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// Text pasted from a web page often has these.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kCommentMark = "  # ";
constexpr size_t kMaxQuotedInError = 40;

bool IsKeyword(std::string_view word) {
  return word == "none" || word == "some" || word == "option" || word == "listed" || word == "item";
}

class TextParser {
 public:
  TextParser(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

  Entry ReadCase() {
    Take(kByteOrderMark);
    SkipBlankLines();
    ReadHeader();
    Entry root;
    root.comment = TakeComment();
    for (SkipBlankLines(); !rest_.empty(); SkipBlankLines()) {
      ReadChild(root, 0);
      Take(",");
      if (!AtLineEnd()) FailExpecting("the end of the line");
    }
    return root;
  }

  Entry ReadInlineCase() {
    SkipBlankLines();
    if (rest_.starts_with(Format("confute {}", kTextFormatVersion))) ReadHeader();
    Entry root;
    for (SkipBlankLines(); !rest_.empty(); SkipBlankLines()) {
      ReadChild(root, 0);
      if (!Take(",") && !AtLineEnd()) FailExpecting("a comma or the end of the line");
    }
    return root;
  }

  // Throws as ReadCase would, but keeps no values.
  void CheckCase() {
    keeps_values_ = false;
    ReadCase();
  }

  // Throws Error unless the whole text is one literal.
  Literal ReadOnlyLiteral() {
    if (!rest_.starts_with('"') && rest_.find_first_of(" \t#") != rest_.npos) Fail("not one word");
    Literal literal = ReadLiteral();
    if (!rest_.empty() || (!literal.is_string && IsKeyword(literal.text))) Fail("not a literal");
    RefuseBadNumber(literal);
    return literal;
  }

 private:
  [[noreturn]] void Fail(std::string_view why) const {
    throw Error(file_.empty() ? std::string(why) : Format("{}:{}: {}", file_, line_, why));
  }

  [[noreturn]] void FailExpecting(std::string_view wanted) {
    if (AtLineEnd()) Fail(Format("expected {}, but the line ends", wanted));
    const std::string found(RestOfLine().substr(0, kMaxQuotedInError));
    Fail(Format("expected {}, not {}", wanted, FormatLiteral({found, true})));
  }

  // Returns the comment that was last skipped on this line, if it began with kCommentMark.
  std::string TakeComment() {
    const std::string_view comment = std::exchange(comment_, {});
    return FormatComment(comment.substr(0, comment.find_last_not_of(" \t") + 1));
  }

  std::string_view RestOfLine() const { return rest_.substr(0, rest_.find_first_of("\r\n")); }

  void SkipSpacesAndComment() {
    if (rest_.starts_with(kCommentMark)) comment_ = RestOfLine().substr(kCommentMark.size());
    while (rest_.starts_with(' ') || rest_.starts_with('\t') || rest_.starts_with(kNoBreakSpace))
      rest_.remove_prefix(rest_.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
    if (rest_.starts_with('#') || rest_.starts_with("//")) rest_.remove_prefix(RestOfLine().size());
  }

  bool Take(std::string_view mark) {
    SkipSpacesAndComment();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  bool AtLineEnd() {
    SkipSpacesAndComment();
    return rest_.empty() || rest_.front() == '\n' || rest_.front() == '\r';
  }

  void SkipBlankLines() {
    while (Take("\r\n") || Take("\n") || Take("\r")) {
      ++line_;
      comment_ = {};
    }
  }

  // Empty if there is none.
  std::string_view ReadWord() {
    SkipSpacesAndComment();
    size_t size = 0;
    while (size < rest_.size()) {
      const char c = rest_[size];
      if (rest_.substr(size, 2) == "::") {
        size += 2;
      } else if (absl::ascii_isalnum(static_cast<uint8_t>(c)) ||
                 std::string_view("_.+-").find(c) != rest_.npos) {
        ++size;
      } else {
        break;
      }
    }
    const std::string_view word = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return word;
  }

  uint64_t ReadIndex(std::string_view wanted) {
    const std::string_view before = rest_;
    uint64_t index = 0;
    if (absl::SimpleAtoi(std::string(ReadWord()), &index)) return index;
    rest_ = before;
    FailExpecting(wanted);
  }

  void ReadHeader() {
    if (ReadWord() != "confute")
      Fail(Format("this is no exported case: it must start with `confute {}`, in UTF-8",
                  kTextFormatVersion));
    const uint64_t version = ReadIndex("the format's version");
    if (version > kTextFormatVersion) {
      Fail(Format("this file has format {}, and this Confute reads only format {}; use a newer one",
                  version, kTextFormatVersion));
    }
    if (version == 0) Fail("there is no format 0");
    if (!AtLineEnd()) FailExpecting("the end of the line");
  }

  char TakeFromString() {
    if (rest_.empty() || rest_.front() == '\n' || rest_.front() == '\r')
      Fail("the string has no closing quote; write a line break in it as \\n");
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  char ReadEscape() {
    constexpr std::string_view kEscapes = "\"'\\nrt";
    constexpr std::string_view kEscaped = "\"'\\\n\r\t";
    const char c = TakeFromString();
    if (const size_t at = kEscapes.find(c); at != kEscapes.npos) return kEscaped[at];
    if (c != 'x') Fail(R"(unknown escape; there are \", \\, \n, \r, \t, and \x00 to \xff)");
    unsigned byte = 0;
    for (int i = 0; i < 2; ++i) {
      const size_t digit = std::string_view("0123456789abcdef")
                               .find(absl::ascii_tolower(static_cast<uint8_t>(TakeFromString())));
      if (digit == rest_.npos) Fail("\\x needs two hexadecimal digits");
      byte = 16 * byte + static_cast<unsigned>(digit);
    }
    return static_cast<char>(byte);
  }

  Literal ReadLiteral() {
    if (Take("\"")) {
      Literal string = {.text = "", .is_string = true};
      for (char c = TakeFromString(); c != '"'; c = TakeFromString()) {
        if (string.text.size() == kMaxInputBytes)
          Fail(Format("the string is longer than the limit of {} MiB", kMaxInputBytes >> 20));
        string.text += c == '\\' ? ReadEscape() : c;
      }
      return string;
    }
    if (rest_.starts_with('\'')) {
      if (rest_.size() < 3 || rest_[2] != '\'' ||
          !absl::ascii_isprint(static_cast<uint8_t>(rest_[1])))
        Fail("single quotes hold one printable character; a string needs double quotes");
      return {std::string(std::exchange(rest_, rest_.substr(3)).substr(0, 3))};
    }
    const std::string_view word = ReadWord();
    if (word.empty()) FailExpecting("a value");
    return {std::string(word)};
  }

  void RefuseBadNumber(const Literal& literal) const {
    if (literal.is_string || literal.text.find_first_of("0123456789+-.") != 0) return;
    if (!ReadRealNumber(literal.text))
      Fail(Format("{} is not a number", literal.text.substr(0, kMaxQuotedInError)));
  }

  // Reads a literal and the `=` or `from` after it. Reads nothing if that does not come next.
  std::optional<Literal> ReadLiteralBefore(std::string_view mark) {
    SkipSpacesAndComment();
    if (rest_.starts_with('{') || rest_.starts_with('[')) return std::nullopt;
    const std::string_view before = rest_;
    Literal literal = ReadLiteral();
    if (mark == "=" ? Take(mark) : ReadWord() == mark) return literal;
    rest_ = before;
    return std::nullopt;
  }

  void ReadChild(Entry& parent, uint32_t depth) {
    std::string label = ReadLiteralBefore("=").value_or(Literal()).text;
    Entry entry = ReadValue(depth);
    entry.label = std::move(label);
    if (!keeps_values_) parent.children.clear();
    parent.children.push_back(std::move(entry));
  }

  void ReadBlock(Entry& parent, std::string_view closer, uint32_t depth) {
    const uint32_t opened = line_;
    SkipSpacesAndComment();
    parent.comment = TakeComment();
    for (SkipBlankLines(); !Take(closer); SkipBlankLines()) {
      if (rest_.empty()) {
        line_ = opened;
        Fail(Format("this bracket has no closing {}", closer));
      }
      ReadChild(parent, depth + 1);
      if (!Take(",") && !AtLineEnd() && !rest_.starts_with(closer))
        FailExpecting(Format("a comma, {} or the end of the line", closer));
    }
  }

  void ReadList(Entry& list, uint32_t depth) {
    list.form = Entry::Form::kList;
    ReadBlock(list, "]", depth);
    for (Entry& child : list.children) {
      if (child.form == Entry::Form::kItem) continue;
      Entry item;
      item.form = Entry::Form::kItem;
      item.line = child.line;
      item.children.push_back(std::move(child));
      child = std::move(item);
    }
  }

  void ReadAfterKeyword(Entry& entry, std::string_view keyword, uint32_t depth) {
    if (keyword == "item") {
      entry.form = Entry::Form::kItem;
      if (!Take("{")) FailExpecting("{ after `item`");
      ReadBlock(entry, "}", depth);
    } else if (keyword == "listed") {
      entry.form = Entry::Form::kListed;
      entry.index = ReadIndex("a number after `listed`");
      if (Take(":")) entry.literal = ReadLiteral();
    } else if (keyword == "option") {
      entry.form = Entry::Form::kOption;
      entry.index = ReadIndex("a number after `option`");
      if (Take(":")) {
        entry.children.push_back(ReadValue(depth + 1));
      } else if (Take("{")) {
        ReadBlock(entry, "}", depth);
      }
    } else {
      entry.form = Entry::Form::kOptional;
      entry.index = keyword == "some" ? 1 : 0;
      if (entry.index == 1) entry.children.push_back(ReadValue(depth + 1));
    }
  }

  std::string ReadIdentity() {
    SkipSpacesAndComment();
    const std::string_view before = rest_;
    if (ReadWord() == "as" && !AtLineEnd() && rest_.starts_with('"')) return ReadLiteral().text;
    rest_ = before;
    return "";
  }

  Entry ReadValue(uint32_t depth) {
    if (depth > kMaxTextCaseDepth)
      Fail(Format("values are nested deeper than the limit of {}", kMaxTextCaseDepth));
    if (++value_count_ > kMaxNodes)
      Fail(Format("there are more values than the limit of {}", kMaxNodes));
    Entry entry;
    entry.line = line_;
    entry.identity = ReadIdentity();
    entry.result = ReadLiteralBefore("from");
    if (Take("{")) {
      ReadBlock(entry, "}", depth);
    } else if (Take("[")) {
      ReadList(entry, depth);
    } else if (Literal literal = ReadLiteral(); !literal.is_string && IsKeyword(literal.text)) {
      ReadAfterKeyword(entry, literal.text, depth);
    } else {
      RefuseBadNumber(literal);
      entry.form = Entry::Form::kLiteral;
      entry.literal = std::move(literal);
    }
    if (entry.children.empty() && Take("in")) {
      entry.range = ReadWord();
      if (entry.range.empty()) FailExpecting("a range such as 0..9");
    }
    if (entry.children.empty() && !comment_.empty()) entry.comment = TakeComment();
    return entry;
  }

  std::string_view rest_;
  std::string_view file_;
  std::string_view comment_;
  uint32_t line_ = 1;
  uint32_t value_count_ = 0;
  bool keeps_values_ = true;
};

}  // namespace

Entry ParseTextCase(std::string_view text, std::string_view file) {
  // A parsed value takes far more memory than its text, so a large file is first checked against
  // the limits without keeping its values.
  if (text.size() > kMaxNodes) TextParser(text, file).CheckCase();
  return TextParser(text, file).ReadCase();
}

Entry ParseInlineCase(std::string_view text) { return TextParser(text, "").ReadInlineCase(); }

Literal ToLiteral(std::string_view printed) {
  try {
    return TextParser(printed, "").ReadOnlyLiteral();
  } catch (const Error&) {
    return {std::string(printed), true};
  }
}

}  // namespace confute::internal

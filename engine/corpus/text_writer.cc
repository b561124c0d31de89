#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/corpus/text_case.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

// Indentation stops here, or the text of a deep chain would grow quadratically.
constexpr size_t kMaxIndentation = 32;
constexpr size_t kMaxInlineListBytes = 72;

std::string QuotedText(std::string_view bytes) { return QuoteBytes(bytes, Escapes::kTwoDigits); }

std::string SpellLabel(const std::string& label) {
  const auto is_plain = [](unsigned char c) { return absl::ascii_isalnum(c) || c == '_'; };
  return std::all_of(label.begin(), label.end(), is_plain) ? label : QuotedText(label);
}

const Entry* OnlyUnlabelledChild(const Entry& entry) {
  const bool has_one = entry.children.size() == 1 && entry.children.front().label.empty();
  return has_one ? &entry.children.front() : nullptr;
}

// Returns a short list of literals on one line, or "" for any other list.
std::string InlineList(const Entry& list) {
  std::string text;
  for (const Entry& item : list.children) {
    const Entry* value = OnlyUnlabelledChild(item);
    if (value == nullptr || value->form != Entry::Form::kLiteral || !value->literal) return "";
    if (item.result || value->result || !value->identity.empty()) return "";
    text += (text.empty() ? "" : ", ") + FormatLiteral(*value->literal);
    if (text.size() > kMaxInlineListBytes) return "";
  }
  return "[" + text + "]";
}

class TextWriter {
 public:
  std::string Write(const Entry& root) && {
    text_ = Format("confute {}", kTextFormatVersion);
    EndLine(root.comment);
    text_ += '\n';
    WriteChildren(root, 0);
    return std::move(text_);
  }

  std::string WriteInline(const Entry& root) && {
    is_inline_ = true;
    WriteChildren(root, 0);
    return std::move(text_);
  }

 private:
  void Indent(size_t depth) {
    if (!is_inline_) text_.append(2 * std::min(depth, kMaxIndentation), ' ');
  }

  void EndLine(const std::string& comment) {
    if (is_inline_) return;
    if (!comment.empty()) text_ += "  # " + FormatComment(comment);
    text_ += '\n';
  }

  void WriteChildren(const Entry& parent, size_t depth) {
    for (const Entry& entry : parent.children) {
      if (is_inline_ && &entry != &parent.children.front()) text_ += ", ";
      Indent(depth);
      if (!entry.label.empty()) text_ += SpellLabel(entry.label) + " = ";
      WriteValue(entry, depth);
    }
  }

  void WriteBlock(const Entry& entry, std::string_view brackets, size_t depth) {
    text_ += brackets.front();
    if (entry.children.empty()) text_ += brackets.back();
    EndLine(entry.comment);
    if (entry.children.empty()) return;
    WriteChildren(entry, depth + 1);
    Indent(depth);
    text_ += brackets.back();
    EndLine("");
  }

  void WriteValue(const Entry& entry, size_t depth) {
    const Entry* only = OnlyUnlabelledChild(entry);
    if (!entry.identity.empty()) text_ += "as " + QuotedText(entry.identity) + " ";
    if (entry.result) text_ += FormatLiteral(*entry.result) + " from ";
    switch (entry.form) {
      case Entry::Form::kListed:
        text_ += Format("listed {}{}", entry.index, entry.literal ? ": " : "");
        [[fallthrough]];
      case Entry::Form::kLiteral:
        if (entry.literal) text_ += FormatLiteral(*entry.literal);
        if (!entry.range.empty()) text_ += " in " + entry.range;
        return EndLine(entry.comment);
      case Entry::Form::kOptional:
        text_ += only == nullptr ? "none" : "some ";
        return only == nullptr ? EndLine("") : WriteValue(*only, depth);
      case Entry::Form::kOption:
        text_ += Format("option {}", entry.index);
        if (entry.children.empty()) return EndLine(entry.comment);
        text_ += only == nullptr ? " " : ": ";
        return only == nullptr ? WriteBlock(entry, "{}", depth) : WriteValue(*only, depth);
      case Entry::Form::kItem:
        if (only != nullptr && !entry.result) return WriteValue(*only, depth);
        text_ += "item ";
        [[fallthrough]];
      case Entry::Form::kGroup:
        return WriteBlock(entry, "{}", depth);
      case Entry::Form::kList:
        if (const std::string line = InlineList(entry); !line.empty()) {
          text_ += line;
          return EndLine("");
        }
        return WriteBlock(entry, "[]", depth);
    }
  }

  std::string text_;
  bool is_inline_ = false;
};

}  // namespace

std::string FormatLiteral(const Literal& literal) {
  return literal.is_string ? QuotedText(literal.text) : literal.text;
}

std::string FormatComment(std::string_view comment) {
  std::string text;
  for (const char c : comment) text += absl::ascii_isprint(static_cast<uint8_t>(c)) ? c : '?';
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string FormatTextCase(const Entry& root) { return TextWriter().Write(root); }
std::string FormatInlineCase(const Entry& root) { return TextWriter().WriteInline(root); }

}  // namespace confute::internal

// Reads and writes a case as text that people can edit. docs/formats.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

inline constexpr uint64_t kTextFormatVersion = 1;

// A string, or one word such as `12`, `'a'`, `true` or `Color::kRed`.
struct Literal {
  std::string text;  // For a string, its bytes without quotes or escapes.
  bool is_string = false;

  friend bool operator==(const Literal&, const Literal&) = default;
};

struct Entry {
  enum class Form : uint8_t {
    kLiteral,
    kListed,    // One of a list of values: its `index`, and its name as the literal, if any.
    kOptional,  // Its `index` is 1 if it holds a value, and else 0.
    kOption,    // The `index` of an alternative, and its draws.
    kGroup,
    kList,  // Its children are items.
    kItem,
  };

  Form form = Form::kGroup;
  uint32_t line = 0;
  uint64_t index = 0;
  std::string label;
  std::optional<Literal> literal;
  // The value made from its draws, if they do not spell it out: the 6 of `6 from 3`.
  std::optional<Literal> result;
  // Distinguishes it from values that print alike, such as by the type that a variant holds.
  std::string identity;
  std::string range;  // Helps to recognize a call site that has moved.
  std::string comment;
  std::vector<Entry> children;
};

// A result that matches any value.
inline constexpr std::string_view kAnyResult = "_";

// The children of `root` are the draws of a case, and last its schedule, if it has one.
inline constexpr std::string_view kScheduleLabel = "confute_schedule";
inline std::span<const Entry> DrawsOf(const Entry& root) {
  const bool has_schedule = !root.children.empty() && root.children.back().literal &&
                            root.children.back().label == kScheduleLabel;
  return std::span(root.children).first(root.children.size() - (has_schedule ? 1 : 0));
}
inline std::string ScheduleOf(const Entry& root) {
  if (DrawsOf(root).size() == root.children.size()) return "";
  return root.children.back().literal.value_or(Literal()).text;
}

// The comment of `root` heads the text.
std::string FormatTextCase(const Entry& root);
// The draws on one line, with no heading and no comments, as a regression holds them.
std::string FormatInlineCase(const Entry& root);
std::string FormatLiteral(const Literal& literal);
// Returns the comment as the parser would read it back: printable ASCII, with no trailing spaces.
std::string FormatComment(std::string_view comment);

// Throws an Error that starts with `file` and the line.
Entry ParseTextCase(std::string_view text, std::string_view file);
// The heading is optional, and an Error names no file or line.
Entry ParseInlineCase(std::string_view text);

// Parses a printed value as a literal, or makes it a string if it is not one.
Literal ToLiteral(std::string_view printed);

}  // namespace confute::internal

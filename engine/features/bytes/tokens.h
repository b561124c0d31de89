// Finds the spans of a text in no particular language: tokens, lines and bracketed groups. Each is
// found from a position, so a mutation need not split the whole text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"

namespace confute::internal {

struct ByteRange {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  std::string_view In(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const ByteRange&) const = default;
};

// White space counts as printable.
inline bool IsPrintable(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return absl::ascii_isprint(code) || absl::ascii_isspace(code);
}
// Whether nearly all of its first bytes are printable.
bool LooksLikeText(std::string_view text);

inline bool IsNameByte(char byte) {
  return absl::ascii_isalnum(static_cast<unsigned char>(byte)) || byte == '_';
}

// A token is a name or number, a run of blanks, or any other single byte. At the end of the text,
// both of these are empty.
ByteRange TokenAt(std::string_view text, size_t at);
ByteRange LineAt(std::string_view text, size_t at);  // With its line end.

// Where the text is after this many tokens from `at`.
size_t SkipTokens(std::string_view text, size_t at, size_t count);

// The group that a bracket or a quote opens at `at`, with both of its ends.
std::optional<ByteRange> GroupAt(std::string_view text, size_t at);
// The first group that opens at `from` or soon after it.
std::optional<ByteRange> FindGroup(std::string_view text, size_t from);

}  // namespace confute::internal

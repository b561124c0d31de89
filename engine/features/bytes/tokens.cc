#include "engine/features/bytes/tokens.h"

#include <algorithm>

namespace confute::internal {
namespace {

constexpr size_t kBytesSampledForText = 64;
// These bound the work on a text whose brackets do not match.
constexpr size_t kMaxGroupSize = 1 << 16;
constexpr size_t kMaxDistanceToGroup = 64;
constexpr int kMaxUnclosedGroups = 3;

bool IsBlank(char byte) { return byte == ' ' || byte == '\t'; }

char CloserOf(char opener) {
  switch (opener) {
    case '(':
      return ')';
    case '[':
      return ']';
    case '{':
      return '}';
    case '<':
      return '>';
    case '"':
    case '\'':
    case '`':
      return opener;
    default:
      return 0;
  }
}

}  // namespace

bool LooksLikeText(std::string_view text) {
  text = text.substr(0, kBytesSampledForText);
  return 8 * static_cast<size_t>(std::count_if(text.begin(), text.end(), IsPrintable)) >=
         7 * text.size();
}

ByteRange TokenAt(std::string_view text, size_t at) {
  if (at >= text.size()) return {text.size(), text.size()};
  ByteRange token = {at, at + 1};
  const auto extend = [&](bool (*belongs)(char)) {
    if (!belongs(text[at])) return;
    while (token.begin > 0 && belongs(text[token.begin - 1])) --token.begin;
    while (token.end < text.size() && belongs(text[token.end])) ++token.end;
  };
  extend(IsNameByte);
  extend(IsBlank);
  return token;
}

ByteRange LineAt(std::string_view text, size_t at) {
  if (at >= text.size()) return {text.size(), text.size()};
  return {at == 0 ? 0 : text.rfind('\n', at - 1) + 1,
          std::min(text.find('\n', at), text.size() - 1) + 1};
}

size_t SkipTokens(std::string_view text, size_t at, size_t count) {
  for (; count > 0 && at < text.size(); --count) at = TokenAt(text, at).end;
  return at;
}

std::optional<ByteRange> GroupAt(std::string_view text, size_t at) {
  const char closer = at < text.size() ? CloserOf(text[at]) : '\0';
  if (closer == '\0') return std::nullopt;
  const size_t limit = std::min(text.size(), at + kMaxGroupSize);
  for (size_t end = at + 1, depth = 1; end < limit; ++end) {
    if (text[end] == closer && --depth == 0) return ByteRange{at, end + 1};
    if (text[end] == text[at]) ++depth;
  }
  return std::nullopt;
}

std::optional<ByteRange> FindGroup(std::string_view text, size_t from) {
  const size_t limit = std::min(text.size(), from + kMaxDistanceToGroup);
  for (int unclosed = 0; from < limit && unclosed < kMaxUnclosedGroups; ++from) {
    if (CloserOf(text[from]) == '\0') continue;
    if (const std::optional<ByteRange> group = GroupAt(text, from)) return group;
    ++unclosed;
  }
  return std::nullopt;
}

}  // namespace confute::internal

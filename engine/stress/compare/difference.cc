#include "engine/stress/compare/difference.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// A token or a line, or nothing at the end of the output.
using Piece = std::optional<std::string_view>;

// Some builds of Abseil have their own string_view type.
absl::string_view ForAbseil(std::string_view text) { return {text.data(), text.size()}; }

std::string_view TrimEnd(std::string_view text) {
  return text.substr(0, absl::StripTrailingAsciiWhitespace(ForAbseil(text)).size());
}

Piece TakeToken(std::string_view& rest) {
  rest.remove_prefix(rest.size() - absl::StripLeadingAsciiWhitespace(ForAbseil(rest)).size());
  if (rest.empty()) return std::nullopt;
  const std::string_view token(rest.begin(), std::find_if(rest.begin(), rest.end(), [](char c) {
                                 return absl::ascii_isspace(static_cast<unsigned char>(c));
                               }));
  rest.remove_prefix(token.size());
  return token;
}

// The line includes its line feed.
Piece TakeLine(std::string_view& rest) {
  if (rest.empty()) return std::nullopt;
  const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
  rest.remove_prefix(line.size());
  return line;
}

Piece TakeTrimmedLine(std::string_view& rest) {
  const Piece line = TakeLine(rest);
  return line ? Piece(TrimEnd(*line)) : line;
}

// Also escapes characters that are invisible or look like ASCII ones.
std::string EscapeVisibly(std::string_view text) {
  return absl::StrReplaceAll(absl::Utf8SafeCEscape(ForAbseil(text)), {{"\uFEFF", "\\uFEFF"},
                                                                      {"\u00A0", "\\u00A0"},
                                                                      {"\u200B", "\\u200B"},
                                                                      {"\u202F", "\\u202F"},
                                                                      {"\u2212", "\\u2212"}});
}

// Shows only the part of a long piece that is around `focus`.
std::string QuotePiece(Piece piece, size_t focus = 0) {
  constexpr size_t kShown = 60;
  if (!piece) return "the end of the output";
  const size_t start = piece->size() <= kShown ? 0 : focus - std::min(focus, kShown / 2);
  return Format("{}\"{}\"{}", start > 0 ? "..." : "", EscapeVisibly(piece->substr(start, kShown)),
                start + kShown < piece->size() ? "..." : "");
}

std::string FormatMismatch(Piece found, Piece expected) {
  const std::string_view a = found.value_or("");
  const std::string_view b = expected.value_or("");
  const auto focus =
      static_cast<size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  return Format("expected {}, found {}", QuotePiece(expected, focus), QuotePiece(found, focus));
}

std::optional<double> ReadDecimal(std::string_view token) {
  double value = 0;
  const bool is_decimal = token.find_first_not_of("0123456789+-.eE") == token.npos &&
                          absl::SimpleAtod(ForAbseil(token), &value) && std::isfinite(value);
  return is_decimal ? std::optional(value) : std::nullopt;
}

bool TokensMatch(std::string_view found, std::string_view expected, const CompareOptions& options) {
  if (found == expected) return true;
  if (options.by == CompareBy::kCaseBlind)
    return absl::EqualsIgnoreCase(ForAbseil(found), ForAbseil(expected));
  if (options.by != CompareBy::kFloats) return false;
  const std::optional<double> a = ReadDecimal(found);
  const std::optional<double> b = ReadDecimal(expected);
  // An error of exactly epsilon, in decimal, may be a little more in binary.
  constexpr double kRounding = 1e-15;
  return a && b && std::abs(*a - *b) <= (options.epsilon + kRounding) * std::max(1.0, std::abs(*b));
}

std::optional<std::string> CompareTokens(std::string_view found, std::string_view expected,
                                         const CompareOptions& options) {
  const char* const start = expected.data();
  for (size_t number = 1;; ++number) {
    const Piece ours = TakeToken(found);
    const Piece theirs = TakeToken(expected);
    if (!ours && !theirs) return std::nullopt;
    if (ours && theirs && TokensMatch(*ours, *theirs, options)) continue;
    const std::string line =
        theirs ? Format(", on line {}", 1 + std::count(start, theirs->data(), '\n')) : "";
    return Format("token {}{}: {}", number, line, FormatMismatch(ours, theirs));
  }
}

std::optional<std::string> CompareLines(std::string_view found, std::string_view expected,
                                        Piece (*take)(std::string_view&)) {
  for (size_t number = 1; !found.empty() || !expected.empty(); ++number) {
    const Piece ours = take(found);
    const Piece theirs = take(expected);
    if (ours != theirs) return Format("line {}: {}", number, FormatMismatch(ours, theirs));
  }
  return std::nullopt;
}

std::vector<std::string_view> SortedTokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (const Piece token = TakeToken(text)) tokens.push_back(*token);
  std::sort(tokens.begin(), tokens.end());
  return tokens;
}

std::optional<std::string> CompareUnordered(std::string_view found, std::string_view expected) {
  const std::vector ours = SortedTokens(found);
  const std::vector theirs = SortedTokens(expected);
  const auto [a, b] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
  if (a == ours.end() && b == theirs.end()) return std::nullopt;
  const std::string_view token = a == ours.end() ? *b : b == theirs.end() ? *a : std::min(*a, *b);
  const auto times = [&](const std::vector<std::string_view>& tokens) {
    return Count(static_cast<uint64_t>(std::count(tokens.begin(), tokens.end(), token)), "time");
  };
  return Format("token {}: expected {}, found {}", QuotePiece(token), times(theirs), times(ours));
}

}  // namespace

std::optional<std::string> FindDifference(std::string_view found, std::string_view expected,
                                          const CompareOptions& options) {
  if (found == expected) return std::nullopt;
  switch (options.by) {
    case CompareBy::kExact:
      return CompareLines(found, expected, TakeLine);
    case CompareBy::kLines:
      return CompareLines(TrimEnd(found), TrimEnd(expected), TakeTrimmedLine);
    case CompareBy::kUnordered:
      return CompareUnordered(found, expected);
    default:
      return CompareTokens(found, expected, options);
  }
}

}  // namespace confute::internal

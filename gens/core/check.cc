#include <confute/check.h>

#include <cctype>
#include <cstdio>
#include <string_view>

namespace confute::internal {
namespace {

constexpr size_t kMaxComparisonSize = 2048;

// The position of the quote that closes the one at `start`.
size_t EndOfLiteral(std::string_view code, size_t start) {
  size_t at = start + 1;
  while (at < code.size() && code[at] != code[start]) at += code[at] == '\\' ? 2 : 1;
  return at;
}

// Finds the first comma outside all brackets. A `<` may be a bracket or an operator, so it counts
// as a bracket only directly after a name, and only if some comma then remains outside.
size_t FindSeparator(std::string_view code) {
  size_t in_angles = code.size();
  int depth = 0;
  int angles = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    const auto before = static_cast<unsigned char>(at == 0 ? ' ' : code[at - 1]);
    const bool groups_digits = std::isxdigit(before) != 0 && !code.substr(0, at).ends_with("u8");
    if (c == '"' || (c == '\'' && !groups_digits)) at = EndOfLiteral(code, at);
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth > 0) continue;
    if (c == '<' && (std::isalnum(before) != 0 || before == '_')) ++angles;
    if (c == '>' && before != '-' && angles > 0) --angles;
    if (c == ',' && angles == 0) return at;
    if (c == ',' && in_angles == code.size()) in_angles = at;
  }
  return in_angles;
}

}  // namespace

const char* Comparison(const char* operands, const char* symbol) noexcept {
  const std::string_view code = operands;
  const size_t comma = FindSeparator(code);
  if (comma == code.size()) return operands;  // One macro expands to both operands.
  const char* right = operands + comma + (operands[comma + 1] == ' ' ? 2 : 1);
  thread_local char text[kMaxComparisonSize];
  std::snprintf(text, sizeof(text), "%.*s %s %s", static_cast<int>(comma), operands, symbol, right);
  return text;
}

}  // namespace confute::internal

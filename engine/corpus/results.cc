#include "engine/corpus/results.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/codec/provider_text.h"
#include "engine/corpus/text_numbers.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxResultBytes = 200;
constexpr size_t kBytesBeforeHash = 40;
constexpr size_t kHashDigits = 12;
constexpr size_t kLeastAddressSize = std::string_view("0x12345678901").size();

using Tokens = std::vector<std::string_view>;

// Takes a quoted string or character, a word, or one other byte.
std::string_view TakeToken(std::string_view& text) {
  size_t size = 1;
  if (const char quote = text.front(); quote == '"' || quote == '\'') {
    while (size < text.size() && text[size] != quote) size += text[size] == '\\' ? 2 : 1;
    ++size;
  } else {
    size = std::max(size, text.find_first_of("{}(), \"'"));
  }
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

// Without braces, commas and the names of fields.
void AppendTokens(std::string_view printed, Tokens& tokens) {
  while (!printed.empty()) {
    const std::string_view token = TakeToken(printed);
    if (token.starts_with('.') && printed.starts_with(" = ")) {
      printed.remove_prefix(3);
    } else if (token.find_first_of("{}, ") != 0) {
      tokens.push_back(token);
    }
  }
}

std::string_view OwnText(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  const bool is_listed = node.kind == Kind::kAlternative && node.Has(kHoldsNothing);
  return is_listed || !drawn.TypeOf(id).empty() ? drawn.TextOf(id) : "";
}

// Returns false if a choice was not printed.
bool AppendTokensOfDraws(const LabelledCase& drawn, NodeId parent, Tokens& tokens) {
  for (const NodeId id : drawn.tree().Children(parent)) {
    const Node& node = drawn.tree()[id];
    if (const std::string_view text = OwnText(drawn, id); !text.empty()) {
      AppendTokens(text, tokens);
    } else if (node.IsValue() || !AppendTokensOfDraws(drawn, id, tokens)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string StableText(std::string_view printed) {
  std::string text;
  while (!printed.empty()) {
    for (const std::string_view scope : {"(anonymous namespace)::", "{anonymous}::"}) {
      if (printed.starts_with(scope)) printed.remove_prefix(scope.size());
    }
    if (printed.empty()) break;
    const std::string_view token = TakeToken(printed);
    text += token.starts_with("0x") && token.size() >= kLeastAddressSize ? "address" : token;
  }
  return text;
}

std::optional<Literal> ResultOf(const LabelledCase& drawn, NodeId id) {
  const std::string_view printed = OwnText(drawn, id);
  if (printed.empty() || printed == "<function>" || printed == Format("<{}>", drawn.TypeOf(id)))
    return std::nullopt;
  const std::string text = StableText(printed);
  if (text.size() <= kMaxResultBytes) return ToLiteral(text);
  return Literal{
      Format("{}... {}", text.substr(0, kBytesBeforeHash), Sha1Hex(text).substr(0, kHashDigits)),
      true};
}

bool IsSpelledOut(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  const std::string_view printed = OwnText(drawn, id);
  if (printed.empty() || drawn.IsOptional(id)) return true;
  if (node.kind == Kind::kString) {
    // Generators and providers spell a NUL differently.
    const std::string quoted = QuoteBytes(drawn.tree().TextOf(id));
    return printed.starts_with('{') || printed == quoted ||
           printed == absl::StrReplaceAll(quoted, {{"\\\\", "\\\\"}, {"\\x00", "\\0"}});
  }
  if (node.kind == Kind::kFloat) return printed.find('(') == printed.npos;
  if (node.kind == Kind::kInteger) {
    return printed.ends_with('\'') || ReadWholeNumber(printed) == WholeValueOf(node, node.value);
  }
  if (node.kind == Kind::kAlternative && node.Has(kHoldsNothing)) return true;
  Tokens whole;
  Tokens parts;
  AppendTokens(printed, whole);
  if (!AppendTokensOfDraws(drawn, id, parts)) return false;
  // A set or a map has an order of its own.
  if (node.kind == Kind::kList) {
    std::sort(whole.begin(), whole.end());
    std::sort(parts.begin(), parts.end());
  }
  return whole == parts;
}

}  // namespace confute::internal

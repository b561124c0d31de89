#include "engine/corpus/results.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/corpus/text_numbers.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxResultBytes = 200;
constexpr size_t kBytesBeforeHash = 40;
constexpr size_t kHashDigits = 12;
constexpr size_t kMinAddressSize = std::string_view("0x12345678901").size();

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

// Leaves out braces, commas and the names of fields.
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
  return drawn.tree()[id].IsListed() || !drawn.TypeOf(id).empty() ? drawn.TextOf(id) : "";
}

// Returns false if a choice was not printed.
bool AppendTokensOfDraws(const LabelledCase& drawn, NodeId parent, Tokens& tokens) {
  for (const NodeId id : drawn.tree().Children(parent)) {
    if (const std::string_view text = OwnText(drawn, id); !text.empty()) {
      AppendTokens(text, tokens);
    } else if (drawn.tree()[id].IsValue() || !AppendTokensOfDraws(drawn, id, tokens)) {
      return false;
    }
  }
  return true;
}

Tokens SplitFacts(const LabelledCase& drawn, NodeId id) {
  Tokens facts;
  for (std::string_view rest = drawn.FactsOf(id); !rest.empty();
       rest.remove_prefix(facts.back().size() + 1))
    facts.push_back(rest.substr(0, rest.find('\n')));
  return facts;
}

void AddFactsOfDraws(const LabelledCase& drawn, NodeId parent,
                     std::multiset<std::string_view>& facts) {
  for (const NodeId id : drawn.tree().Children(parent)) {
    const Tokens own = SplitFacts(drawn, id);
    facts.insert(own.begin(), own.end());
    if (own.empty()) AddFactsOfDraws(drawn, id, facts);
  }
}

// Whether the value is identified only by its position in a list of values or generators. An
// alternative of a variant is not, since it has a type of its own.
bool IsChosenByPosition(const LabelledCase& drawn, NodeId id) {
  const Tree& tree = drawn.tree();
  if (tree[id].IsListed() && tree[id].hi > 0) return true;
  const NodeId parent = tree.Parent(id);
  return parent != kNoNode && tree[parent].kind == Kind::kAlternative && tree[parent].hi > 0 &&
         drawn.TypeOf(parent) == drawn.TypeOf(id);
}

std::string Shortened(std::string text) {
  if (text.size() <= kMaxResultBytes) return text;
  return Format("{}... {}", text.substr(0, kBytesBeforeHash), Sha1Hex(text).substr(0, kHashDigits));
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
    text += token.starts_with("0x") && token.size() >= kMinAddressSize ? "address" : token;
  }
  return text;
}

std::optional<Literal> ResultOf(const LabelledCase& drawn, NodeId id) {
  const std::string_view printed = OwnText(drawn, id);
  if (printed.empty() || printed == "<function>" || printed == Format("<{}>", drawn.TypeOf(id)))
    return std::nullopt;
  const std::string text = StableText(printed);
  return text.size() <= kMaxResultBytes ? ToLiteral(text) : Literal{Shortened(text), true};
}

std::string IdentityOf(const LabelledCase& drawn, NodeId id) {
  Tokens facts = SplitFacts(drawn, id);
  if (facts.empty()) return "";
  if (drawn.tree()[id].kind == Kind::kList) std::sort(facts.begin(), facts.end());
  std::multiset<std::string_view> of_draws;
  AddFactsOfDraws(drawn, id, of_draws);
  std::string identity;
  for (std::string_view fact : facts) {
    if (of_draws.extract(fact)) continue;
    if (fact.starts_with(kEvidentIdentity)) fact.remove_prefix(kEvidentIdentity.size());
    // Prefer to identify it by its draws, since its bytes change with its class's members.
    const bool is_opaque = fact == kUnknownIdentity || fact.starts_with(kBytesIdentity);
    if (is_opaque && !IsChosenByPosition(drawn, id)) continue;
    if (fact == kUnknownIdentity) return std::string(fact);
    (identity += identity.empty() ? "" : "; ") += fact;
  }
  return Shortened(std::move(identity));
}

bool HasEvidentType(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  return node.kind == Kind::kAlternative && node.extent == 1 &&
         drawn.FactsOf(id).starts_with(kEvidentIdentity) && drawn.FactsOf(id + 1).empty() &&
         !drawn.tree()[id + 1].IsSpan();
}

bool IsSpelledOut(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  const std::string_view printed = OwnText(drawn, id);
  if (printed.empty() || node.IsListed() || drawn.IsOptional(id)) return true;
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
  Tokens whole;
  Tokens parts;
  AppendTokens(printed, whole);
  if (!AppendTokensOfDraws(drawn, id, parts)) return false;
  // A set or a map prints its elements in another order than they were drawn.
  if (node.kind == Kind::kList) {
    std::sort(whole.begin(), whole.end());
    std::sort(parts.begin(), parts.end());
  }
  return whole == parts;
}

}  // namespace confute::internal

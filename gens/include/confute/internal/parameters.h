// Reads the names out of a stringified parameter list, at compile time.
#pragma once

#include <cstddef>
#include <string_view>

namespace confute::internal {

// The declaration with this index in "(int x, std::map<int, int> y)".
constexpr std::string_view NthParameter(std::string_view list, size_t index) {
  int depth = 0;
  int angles = 0;
  size_t start = 1;
  for (size_t at = 0; at < list.size(); ++at) {
    const char c = list[at];
    if (list.substr(at, 2) == "<<" || list.substr(at, 2) == "->") {
      ++at;
      continue;
    }
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    // Within other brackets these may be comparisons, and no comma matters there anyway.
    if (depth == 1) angles += c == '<' ? 1 : c == '>' ? -1 : 0;
    const bool ends_one = (c == ',' && depth == 1 && angles == 0) || at + 1 == list.size();
    if (!ends_one) continue;
    if (index-- == 0) return list.substr(start, at - start);
    start = at + 1;
  }
  return {};
}

constexpr bool IsTypeKeyword(std::string_view word) {
  for (const std::string_view keyword :
       {"bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "const"}) {
    if (word == keyword) return true;
  }
  return false;
}

constexpr std::string_view TrimSpaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Returns an empty string for a parameter that has no name.
constexpr std::string_view ParameterName(std::string_view list, size_t index) {
  std::string_view declaration = TrimSpaces(NthParameter(list, index));
  if (declaration.ends_with("]]")) {
    declaration = TrimSpaces(declaration.substr(0, declaration.rfind("[[")));
  }
  const size_t start = declaration.find_last_of(" &*>:)") + 1;
  const std::string_view type = TrimSpaces(declaration.substr(0, start));
  const std::string_view name = declaration.substr(start);
  const bool is_type =
      type.empty() || type == "const" || type.ends_with(':') || IsTypeKeyword(name);
  return is_type ? "" : name;
}

}  // namespace confute::internal

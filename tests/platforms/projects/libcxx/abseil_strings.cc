// The system's Abseil is built for libstdc++. These are the engine's only calls into it that pass a
// std::string, so with them it serves under libc++ too, and the test needs no download.

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"

namespace absl {
ABSL_NAMESPACE_BEGIN

using Replacements = std::initializer_list<std::pair<string_view, string_view>>;

void AsciiStrToLower(std::string* text) {
  for (char& c : *text) c = ascii_tolower(c);
}

void AsciiStrToUpper(std::string* text) {
  for (char& c : *text) c = ascii_toupper(c);
}

std::string StrReplaceAll(string_view text, Replacements replacements) {
  std::string result;
  while (!text.empty()) {
    const auto match = std::find_if(
        replacements.begin(), replacements.end(),
        [&](const auto& each) { return text.substr(0, each.first.size()) == each.first; });
    const bool is_replaced = match != replacements.end();
    result += std::string(is_replaced ? match->second : text.substr(0, 1));
    text.remove_prefix(is_replaced ? match->first.size() : 1);
  }
  return result;
}

// The engine does not use the count.
int StrReplaceAll(Replacements replacements, std::string* text) {
  *text = StrReplaceAll(*text, replacements);
  return 0;
}

// Only for messages, which no golden holds.
std::string Utf8SafeCEscape(string_view text) { return std::string(text); }

ABSL_NAMESPACE_END
}  // namespace absl

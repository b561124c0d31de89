#include "engine/stress/words.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {

CommandLine SplitWords(std::string_view command) {
  CommandLine words;
  bool is_in_word = false;
  char quote = 0;
  for (size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote == 0 && absl::ascii_isspace(static_cast<unsigned char>(c))) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    const bool escapes = c == '\\' && i + 1 < command.size() &&
                         (quote == 0 || (quote == '"' && std::strchr("\"\\$`", command[i + 1])));
    if (escapes) {
      words.back() += command[++i];
    } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw Error(Format("a {} is never closed in: {}", quote, command));
  return words;
}

}  // namespace confute::internal

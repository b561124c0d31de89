#pragma once

#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"

namespace confute::internal {

// Returns the words of each line, as strings or views. A final line end gives an empty last line.
template <class Word>
std::vector<std::vector<Word>> SplitIntoWords(std::string_view text) {
  std::vector<std::vector<Word>> lines;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '\n'))
    lines.push_back(absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty()));
  return lines;
}

}  // namespace confute::internal

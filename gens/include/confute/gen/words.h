// Generators of text from a dictionary:
//
//   gen::Words({"red", "green"}, {.min_size = 1, .separator = ", "})  // "green, red, red"
//   gen::TextWithWords({"<!--", "-->"})                               // "a<!--7 -->"
#pragma once

#include <confute/internal/pattern_generator.h>

#include <string>
#include <string_view>
#include <vector>

namespace confute::gen {

struct WordsOptions {
  size_t min_size = 0;  // In words.
  size_t max_size = internal::kUnbounded;
  std::string_view separator = " ";
};

struct TextWithWordsOptions {
  size_t min_size = 0;  // In words. The text around them has any length.
  size_t max_size = internal::kUnbounded;
  std::string_view alphabet = {};  // Of the text around them, in UTF-8. If empty, all of ASCII.
};

// A std::string of words with a separator between them. Shrinks towards fewer words, then towards
// those listed first.
internal::PatternGenerator Words(const std::vector<std::string>& words,
                                 const WordsOptions& options = {});

// A std::string of words with any text before, between and after them. Shrinks towards fewer words
// and less text, then towards simpler ones.
internal::PatternGenerator TextWithWords(const std::vector<std::string>& words,
                                         const TextWithWordsOptions& options = {});

}  // namespace confute::gen

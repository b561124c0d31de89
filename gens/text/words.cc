#include <confute/gen/sizes.h>
#include <confute/gen/words.h>

#include "engine/support/format.h"
#include "engine/support/utf8.h"
#include "gens/text/pattern.h"

namespace confute {
namespace internal {
namespace {

Pattern OneOfWords(std::string_view generator, const std::vector<std::string>& words) {
  if (words.empty()) ReportMisuse(Format("gen::{}: there are no words", generator));
  std::vector<Pattern> literals;
  literals.reserve(words.size());
  for (const std::string& word : words) literals.push_back(Pattern::Literal(word));
  return Pattern::Choice(std::move(literals));
}

Pattern TextAroundWords(std::string_view alphabet) {
  std::vector<CharacterSet::Run> runs;
  if (alphabet.empty()) runs.push_back({0, kLastAscii});
  while (!alphabet.empty()) {
    const std::optional<char32_t> code = FirstCodePoint(alphabet);
    if (!code) ReportMisuse("gen::TextWithWords: the alphabet is not valid UTF-8");
    runs.push_back({*code, *code});
    alphabet.remove_prefix(Utf8Size(*code));
  }
  return Pattern::Repeat(Pattern::Character(CharacterSet(std::move(runs))), {});
}

}  // namespace
}  // namespace internal

internal::PatternGenerator gen::Words(const std::vector<std::string>& words,
                                      const WordsOptions& options) {
  const internal::SizeRange count =
      internal::CheckSizes("Words", options.min_size, options.max_size);
  return {internal::Pattern::Repeat(internal::OneOfWords("Words", words), count,
                                    std::string(options.separator)),
          "is not an allowed number of the words with separators between them"};
}

internal::PatternGenerator gen::TextWithWords(const std::vector<std::string>& words,
                                              const TextWithWordsOptions& options) {
  using internal::Pattern;
  const internal::SizeRange count =
      internal::CheckSizes("TextWithWords", options.min_size, options.max_size);
  const Pattern text = internal::TextAroundWords(options.alphabet);
  const Pattern turn = Pattern::Sequence({internal::OneOfWords("TextWithWords", words), text});
  return {Pattern::Sequence({text, Pattern::Repeat(turn, count)}),
          "is not an allowed number of the words among characters of the alphabet"};
}

}  // namespace confute

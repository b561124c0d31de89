#include <confute/gen/words.h>

#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

TEST(Words, ReachEverySentenceAndNoMore) {
  const auto words = gen::Words({"a", "bc"}, {.min_size = 1, .max_size = 2, .separator = ", "});
  EXPECT_EQ(Printed(SampledValues(words)), R"({"a", "a, a", "a, bc", "bc", "bc, a", "bc, bc"})");
}

TEST(Words, TakeSeedsWhoseFirstReadingIsWrong) {
  const auto words = gen::Words({"a", "ab", "bc"}, {.max_size = 2, .separator = ""});
  for (const std::string text : {"", "abc", "abbc", "aba"})
    EXPECT_EQ(ThroughInverse(words, text), text);
  EXPECT_EQ(RefusalOf(words, "aaa"),
            "\"aaa\" is not an allowed number of the words with separators between them: it goes "
            "wrong at byte 2");
}

TEST(TextWithWords, MixesItsWordsWithItsAlphabet) {
  const auto text =
      gen::TextWithWords({"<<", ">"}, {.min_size = 1, .max_size = 2, .alphabet = "xé"});
  std::set<std::string> words_alone;
  std::set<char> bytes;
  for (std::string value : SampledValues(text)) {
    EXPECT_EQ(ThroughInverse(text, value), value);
    bytes.insert(value.begin(), value.end());
    std::erase_if(value, [](char c) { return c != '<' && c != '>'; });
    words_alone.insert(value);
  }
  EXPECT_EQ(Printed(words_alone), R"({"<<", "<<<<", "<<>", ">", "><<", ">>"})");
  EXPECT_EQ(bytes, (std::set<char>{'<', '>', 'x', '\xC3', '\xA9'}));
}

TEST(Words, DropACaseWhoseTextIsOverTheLimit) {
  const auto words = gen::Words({std::string(1 << 20, 'w')});
  EXPECT_EQ(FromBytes(words, std::string(10, '\1')).verdict, Verdict::kPassed);
  EXPECT_EQ(FromBytes(words, std::string(100'000, '\1')).verdict, Verdict::kRejected);
}

TEST(Words, RefuseImpossibleRequests) {
  EXPECT_MISUSE(gen::Words({}), "there are no words");
  EXPECT_MISUSE(gen::TextWithWords({"a"}, {.alphabet = "\xFF"}), "not valid UTF-8");
}

}  // namespace
}  // namespace confute::internal

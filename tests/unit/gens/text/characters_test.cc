#include <confute/gen/characters.h>

#include <cctype>

#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

TEST(Alphabets, AgreeWithTheCLocale) {
  const std::pair<std::string_view, int (*)(int)> classes[] = {
      {gen::kDigits, isdigit},      {gen::kHexDigits, isxdigit}, {gen::kLowercase, islower},
      {gen::kUppercase, isupper},   {gen::kLetters, isalpha},    {gen::kAlphanumeric, isalnum},
      {gen::kPunctuation, ispunct}, {gen::kWhitespace, isspace}, {gen::kPrintable, isprint}};
  for (const auto& [alphabet, belongs] : classes) {
    for (int code = 0; code <= UINT8_MAX; ++code) {
      EXPECT_EQ(alphabet.find(static_cast<char>(code)) != alphabet.npos, belongs(code) != 0)
          << code << " in " << alphabet;
    }
  }
}

TEST(Characters, ReachTheirAlphabetAndNoMore) {
  EXPECT_EQ(SampledValues(gen::Characters(gen::kHexDigits)),
            std::set<char>(gen::kHexDigits.begin(), gen::kHexDigits.end()));
}

TEST(Characters, TakeSeeds) {
  EXPECT_EQ(ThroughInverse(gen::Characters(gen::kLetters), 'Q'), 'Q');
  EXPECT_EQ(RefusalOf(gen::Characters(gen::kLetters), '7'), "'7' is not in the alphabet");
}

TEST(Characters, NeedAnAsciiAlphabet) {
  EXPECT_MISUSE(gen::Characters(""), "the alphabet is empty");
  EXPECT_MISUSE(gen::Characters("aé"), "must be ASCII");
}

TEST(Text, TakesSeeds) {
  const auto text = gen::Text({.max_size = 3, .alphabet = "aé€"});
  EXPECT_EQ(ThroughInverse(text, "€aé"), "€aé");
  EXPECT_EQ(RefusalOf(text, "éb"), "\"b\" at byte 2 is not in the alphabet");
  EXPECT_EQ(RefusalOf(text, "éééé"), "its size, 4, is above max_size, 3");
}

TEST(Bytes, TakeSeeds) {
  const std::vector<uint8_t> bytes = {0, 255, 7};
  EXPECT_EQ(ThroughInverse(gen::Bytes(), bytes), bytes);
  EXPECT_EQ(ThroughInverse(gen::Rest(), bytes), bytes);
  EXPECT_EQ(RefusalOf(gen::Bytes({.min_size = 4}), bytes), "its size, 3, is below min_size, 4");
}

}  // namespace
}  // namespace confute::internal

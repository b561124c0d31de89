#include <confute/gen/regex.h>

#include <regex>

#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

constexpr const char* kStandardRegexes[] = {
    "",
    R"(^[a-z]+@[a-z]{2,5}\.(com|org)$)",
    R"(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,3})?)",
    R"("([^"\\]|\\["\\nt])*")",
    R"(\w\W\s\S\d\D.)",
    R"([\d\s-][^\w][\]a-][+--]\x41\u0042\t\.\$)",
    "[[:alpha:]][[:punct:]][[:xdigit:]][[:cntrl:]][[:blank:]][^[:graph:]][[:upper:][:digit:]]",
    "(a|ab)(c|bcd)?(?:d{2,}|)b*?",
    "(a?){2}(b{0}c|(ab){1,2}){0,3}",
    "^a$|^b+$|",
    "é(ß|€)+"};

TEST(Regex, MakesWhatTheStandardMatchesAndTakesItBack) {
  for (const char* pattern : kStandardRegexes) {
    const auto generator = gen::Regex(pattern);
    const std::regex standard(pattern);
    for (const std::string& text : SampledValues(generator, 150)) {
      EXPECT_TRUE(std::regex_match(text, standard)) << pattern << ": " << Printed(text);
      EXPECT_EQ(ThroughInverse(generator, text), text) << pattern;
    }
  }
}

TEST(Regex, TakesExactlyTheSeedsThatTheStandardMatches) {
  Random random(1);
  for (const char* pattern : kStandardRegexes) {
    const auto generator = gen::Regex(pattern);
    const std::regex standard(pattern);
    for (std::string text : SampledValues(generator, 150)) {
      text.replace(random.UpTo(text.size()), random.Below(2), random.Below(2),
                   static_cast<char>(random.OneIn(2) ? 'a' + random.Below(4) : random.Below(128)));
      EXPECT_EQ(RefusalOf(generator, text).empty(), std::regex_match(text, standard))
          << pattern << ": " << Printed(text);
    }
  }
}

TEST(Regex, ReachesAllOfASmallLanguage) {
  EXPECT_EQ(
      Printed(SampledValues(gen::Regex("(?<name>a|bc){1,2}x?"))),
      R"({"a", "aa", "aax", "abc", "abcx", "ax", "bc", "bca", "bcax", "bcbc", "bcbcx", "bcx"})");
  EXPECT_EQ(SampledValues(gen::Regex(R"(\A([zα-γβ]|\x{1F600}é{2})\z)")),
            (std::set<std::string>{"z", "α", "β", "γ", "😀éé"}));
  EXPECT_EQ(SampledValues(gen::Regex("."), 4000).size(), 126);
}

TEST(Regex, RefusesASeedWithoutExponentialBacktracking) {
  const std::string letters(300, 'a');
  for (const char* pattern : {"(a*)*b", "(a|aa)+b", "((a?){30}a*)*b", "(a{1,20}){1,20}b"}) {
    EXPECT_TRUE(RefusalOf(gen::Regex(pattern), letters).ends_with("it goes wrong at byte 300"));
    EXPECT_EQ(ThroughInverse(gen::Regex(pattern), letters + "b"), letters + "b") << pattern;
  }
  EXPECT_EQ(RefusalOf(gen::Regex("a+b"), "aac"),
            "\"aac\" does not match /a+b/: it goes wrong at byte 2");
}

TEST(Regex, SaysWhereItsSyntaxIsNotSupported) {
  const std::pair<const char*, const char*> errors[] = {
      {"a(b", "group is not closed, at byte 1"},
      {"ab)", "closes no group, at byte 2"},
      {"a[b-", "class is not closed, at byte 1"},
      {"[]a]", "cannot be empty.*byte 0"},
      {"[az-a]", "out of order, at byte 2"},
      {"[a-\\d]", "cannot end with a class, at byte 1"},
      {"[[:vowel:]]", "no such POSIX class, at byte 1"},
      {"[^\\s\\S]", "leaves no ASCII.*byte 0"},
      {"a|*", "nothing to repeat, at byte 2"},
      {"a++", "possessive.*byte 2"},
      {"a{,2}", "a count must be.*byte 1"},
      {"a{3,2}", "out of order, at byte 1"},
      {"a$b", "anchor.*byte 1"},
      {"(a)\\1", "back references.*byte 3"},
      {"a(?=b)", "lookahead.*byte 1"},
      {"(?i)a", "flags.*byte 0"},
      {"a\\b", "word boundaries.*byte 1"},
      {"\\p{L}", "Unicode properties.*byte 0"},
      {"\\x4", "2 hex digits.*byte 0"},
      {"\\uD800", "surrogate.*byte 0"},
      {"a\\", "ends in a backslash, at byte 1"},
      {"a\xFF", "not valid UTF-8, at byte 1"}};
  for (const auto& [pattern, message] : errors) EXPECT_MISUSE(gen::Regex(pattern), message);
}

TEST(Regex, RefusesAPatternOverALimit) {
  EXPECT_MISUSE(gen::Regex(std::string(70'000, 'a')), "limit of 65536 bytes");
  EXPECT_MISUSE(gen::Regex(std::string(60'000, '(')), "limit of 100 deep, at byte 100");
  EXPECT_MISUSE(gen::Regex("a{1,99999999999999999999}"), "count is over the limit of 100000");
  EXPECT_MISUSE(gen::Regex("((){1000}){1000}"), "limit of 100000 parts, at byte 10");
}

}  // namespace
}  // namespace confute::internal

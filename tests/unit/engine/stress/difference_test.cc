#include "engine/stress/compare/difference.h"

#include <confute/confute.h>
#include <confute/for_all.h>
#include <confute/lines.h>
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "engine/stress/compare/excerpt.h"

namespace confute::internal {
namespace {

using enum CompareBy;

std::string Compare(std::string_view found, std::string_view expected, CompareBy by) {
  return FindDifference(found, expected, {.by = by}).value_or("same");
}

TEST(Difference, NamesTheFirstToken) {
  EXPECT_EQ(Compare("1 2 4", "1\n2 3", kTokens), R"(token 3, on line 2: expected "3", found "4")");
  EXPECT_EQ(Compare("", "1", kTokens),
            R"(token 1, on line 1: expected "1", found the end of the output)");
  EXPECT_EQ(Compare("1 \x1b", "1", kTokens),
            R"(token 2: expected the end of the output, found "\033")");
}

TEST(Difference, LinesKeepTheirBreaksAndInnerSpaces) {
  EXPECT_EQ(Compare("1\n2", "1 2", kLines), R"(line 1: expected "1 2", found "1")");
  EXPECT_NE(Compare("1  2", "1 2", kLines), "same");
  EXPECT_NE(Compare("1\n\n2", "1\n2", kLines), "same");
}

TEST(Difference, ExactShowsWhatCannotBeSeen) {
  EXPECT_EQ(Compare("1\r\n", "1\n", kExact), R"(line 1: expected "1\n", found "1\r\n")");
  EXPECT_EQ(Compare("1", "1\n", kExact), R"(line 1: expected "1\n", found "1")");
}

TEST(Difference, CaseMattersUnlessBlind) {
  EXPECT_EQ(Compare("yes", "YES", kCaseBlind), "same");
  EXPECT_NE(Compare("yes", "YES", kTokens), "same");
}

TEST(Difference, UnorderedTokensAreCounted) {
  EXPECT_EQ(Compare("b a\nb", "b b a", kUnordered), "same");
  EXPECT_EQ(Compare("a a b", "a b b", kUnordered), R"(token "a": expected 1 time, found 2 times)");
}

TEST(Difference, FloatsMayErrAbsolutelyOrRelatively) {
  EXPECT_EQ(Compare("0.500001 1000000.5 1e2 -0 x", "0.5 1000000 100 0 x", kFloats), "same");
  for (const char* found : {"0.500002", "nan", "inf", "0x.8", "0.5x", "0,5"})
    EXPECT_NE(Compare(found, "0.5", kFloats), "same") << found;
}

TEST(Difference, ALongTokenIsShownWhereItDiffers) {
  const std::string same(10'000, 'a');
  const std::string text = Compare(same + "X" + same, same + "Y" + same, kTokens);
  EXPECT_THAT(text, testing::ContainsRegex("aYa.*aXa"));
  EXPECT_LT(text.size(), 200);
}

TEST(Difference, OnlyExactMindsTheEndsOfLinesAndAllMindAnExtraToken) {
  const auto result =
      ForAll({.seed = 1, .runs = 500}, [](const std::vector<std::vector<int>>& rows, CompareBy by) {
        Lines lines;
        lines.Each(rows);
        lines.Line("end");
        const std::string clean(lines.text());
        std::string messy = absl::StrReplaceAll(clean, {{"\n", " \r\n"}});
        messy.pop_back();
        CONFUTE_CHECK_EQ(Compare(messy, clean, by) == "same", by != kExact);
        CONFUTE_CHECK_EQ(Compare(clean, messy, by) == "same", by != kExact);
        CONFUTE_CHECK_NE(Compare(clean + "0", clean, by), "same");
      });
  EXPECT_TRUE(result) << result;
}

TEST(Excerpt, KeepsBothEndsOfALongText) {
  std::string text = std::string(5000, 'a') + "z\n";
  for (int i = 0; i < 1000; ++i) text += std::to_string(i) + "\n";
  const std::string excerpt = Excerpt("Input", text);
  EXPECT_THAT(excerpt, testing::ContainsRegex("more bytes.a+z\n.*981 more lines.*999\n$"));
  EXPECT_LT(excerpt.size(), 400);
}

}  // namespace
}  // namespace confute::internal

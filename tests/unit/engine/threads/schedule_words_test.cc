// The words of a schedule, their place in an input, and files of suppressions.

#include <confute/confute.h>
#include <confute/gen/regex.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/codec/decoder.h"
#include "engine/codec/encoder.h"
#include "engine/schedule/decision.h"
#include "engine/support/error.h"
#include "engine/threads/suppressions.h"

namespace confute::internal {
namespace {

using namespace std::string_view_literals;

// Inputs hold these bytes, so they must never change.
TEST(ScheduleWords, EndAnInput) {
  constexpr std::string_view kInput = "values1.2+3>4\x07\0\xC0threads"sv;
  EXPECT_EQ(WithoutSchedule(kInput), "values");
  EXPECT_EQ(Encode({{}, {}, "1.2+3>4"}), kInput.substr(6));
  EXPECT_EQ(WithoutSchedule(kInput.substr(7)), kInput.substr(7));
  EXPECT_EQ(Encode({}), "");
}

TEST(ScheduleWords, AreDecisionsOrSeeds) {
  const ScheduleWords words = ReadSchedule("1.2+3>4  0.5<1 1.x 12~abc 0.1>1/0/2/3/1");
  EXPECT_EQ(words.decisions.at(0).at, (ThreadPosition{1, 2, 3}));
  EXPECT_EQ(words.seeds.at(1).first_step, 12U);
  EXPECT_EQ(WriteSchedule(words), "1.2+3>4 0.5<1 0.1>1/0/2/3/1 1.x 12~abc");
}

CONFUTE_PROPERTY(DecisionsSurviveWriting, (const std::string& text),
                 With<"text">(gen::Regex("([0-9]{1,11}[.+][0-9][<>!?+~/][0-9/]{0,9} ?)*"))) {
  const std::string decisions = WriteSchedule({ReadSchedule(text).decisions, {}});
  CONFUTE_CHECK_EQ(WriteSchedule(ReadSchedule(decisions)), decisions);
}

TEST(Suppressions, MatchAsTheSanitizersDo) {
  const auto matches = [](const char* pattern) { return Suppression{pattern}.Matches("a::Put()"); };
  EXPECT_TRUE(matches("Put") && matches("^a::*()$") && matches("*"));
  EXPECT_FALSE(matches("^Put") || matches("Put$") || matches("put") || matches("Put*a"));
}

TEST(Suppressions, AreReadAsPeopleSaveThem) {
  for (const char* text : {"race_top:A", "\xEF\xBB\xBF# x\r\n\r\n Race_Top : A \r\nmutex:B\r\n",
                           "thread:B\rrace_top:A\r"}) {
    const std::vector<Suppression> read = ParseSuppressions(text, "f");
    ASSERT_EQ(read.size(), 1U);
    EXPECT_TRUE(read[0].pattern == "A" && read[0].is_for_top_frame);
  }
  for (const std::string_view text : {"A"sv, "race:"sv, "races:A"sv, "r\0a\0c\0e\0"sv})
    EXPECT_THROW(ParseSuppressions(text, "f"), Error);
}

}  // namespace
}  // namespace confute::internal

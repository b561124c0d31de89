#include "engine/stress/options.h"

#include <gmock/gmock.h>

#include "engine/stress/words.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

StressOptions ParseAfterRequired(std::vector<std::string_view> arguments) {
  arguments.insert(arguments.begin(), {"--test-dir", "t", "--user-code=a b.cc"});
  return ParseStressOptions(arguments);
}

TEST(StressOptions, TakeValuesInBothForms) {
  const StressOptions options =
      ParseAfterRequired({"--num-tests-to-run", "7", "--time_limit=0.5", "--compiler-flags",
                          "-DX=1 -O0", "--epsilon=1e-3", "--correct-command=sh -c 'a=b c'"});
  EXPECT_EQ(options.user.file, "a b.cc");
  EXPECT_EQ(options.num_tests, 7);
  EXPECT_EQ(options.limits.time, std::chrono::milliseconds(500));
  EXPECT_EQ(options.lenient_limits().time, std::chrono::seconds(5));
  EXPECT_EQ(options.comparison().by, CompareBy::kFloats);
  EXPECT_THAT(options.compiler_flags, ElementsAre("-DX=1", "-O0"));
  EXPECT_THAT(options.correct.command, ElementsAre("sh", "-c", "a=b c"));
}

TEST(StressOptions, SayWhatIsWrong) {
  const std::pair<std::vector<std::string_view>, const char*> cases[] = {
      {{"--num-test=3"}, "did you mean --num-tests?"},
      {{"--jobs", "0"}, "from 1 to 64"},
      {{"--time-limit=nan"}, "a number of seconds"},
      {{"--seed", "--jobs=2"}, "--seed needs a value"},
      {{"--compiler-flags", "--coverage"}, "--compiler-flags=--coverage"},
      {{"--help=1"}, "takes no value"},
      {{"--compare=words"}, "one of exact, lines"},
      {{"--compare=exact", "--epsilon=1"}, "only with --compare floats"},
      {{"--user-command=x"}, "either --user-code or"},
      {{"--correct-command=sh -c 'x"}, "never closed"},
      {{"stray"}, "follows no flag"},
  };
  for (const auto& [arguments, message] : cases) {
    const auto parse = [&words = arguments] { ParseAfterRequired(words); };
    EXPECT_THAT(parse, testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST(SplitWords, KnowsQuotesAndExpandsNothing) {
  EXPECT_THAT(SplitWords(R"( a\ b '' "c \"d\n"'\'e $HOME *)"),
              ElementsAre("a b", "", R"(c "d\n\e)", "$HOME", "*"));
}

}  // namespace
}  // namespace confute::internal

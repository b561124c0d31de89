#include "engine/flags/flags.h"

#include <gtest/gtest.h>

#include "engine/support/error.h"

namespace confute::internal {
namespace {

using Words = std::vector<std::string>;

Flags Parse(std::vector<const char*> arguments) {
  arguments.insert(arguments.begin(), "fuzzer");
  return ParseFlags(arguments);
}

std::string Refusal(const std::vector<const char*>& arguments) {
  try {
    Parse(arguments);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(ParseFlags, TakesOursAndLeavesTheRestInOrder) {
  const Flags flags = Parse({"-seed=1", "--shrink=a=b", "corpus", "--out=o", "--json=j", "--jobs=2",
                             "--property=P", "--shrink_time=1.5", "--verbose", "-seed=7"});
  EXPECT_EQ(flags.program, "fuzzer");
  EXPECT_EQ(flags.mode, Mode::kShrink);
  EXPECT_EQ(flags.input_file, "a=b");
  EXPECT_EQ(flags.out, "o");
  EXPECT_EQ(flags.json, "j");
  EXPECT_EQ(flags.jobs, 2U);
  EXPECT_EQ(flags.property, "P");
  EXPECT_TRUE(flags.shrink_time == std::chrono::milliseconds(1500));
  EXPECT_EQ(flags.engine_arguments, (Words{"-seed=1", "corpus", "--verbose", "-seed=7"}));
  EXPECT_EQ(flags.Paths(), Words{"corpus"});
  EXPECT_EQ(flags.EngineNumber("seed"), 7);
  EXPECT_FALSE(flags.EngineFlag("runs"));
}

TEST(ParseFlags, LeavesLibFuzzersNamesakesAndOddWords) {
  const Flags flags = Parse({"-jobs=4", "-help=1", "-shrink=1", "", "-", "--", "--=", "="});
  EXPECT_EQ(flags.mode, Mode::kFuzz);
  EXPECT_EQ(flags.engine_arguments.size(), 8U);
  EXPECT_EQ(ParseFlags({}).mode, Mode::kFuzz);
}

TEST(ParseFlags, HelpWinsOverOtherModes) {
  EXPECT_EQ(Parse({"--hunt", "--help"}).mode, Mode::kHelp);
  EXPECT_EQ(Parse({"-h", "--sample=x"}).mode, Mode::kHelp);
}

TEST(ParseFlags, RefusesBadValues) {
  EXPECT_EQ(Refusal({"--sample=0"}), "--sample needs a whole number from 1 to 1000000, not \"0\"");
  EXPECT_EQ(Refusal({"--jobs=2x"}), "--jobs needs a whole number from 1 to 256, not \"2x\"");
  EXPECT_EQ(Refusal({"--shrink_time=nan"}), "--shrink_time needs a number of seconds, not \"nan\"");
  EXPECT_EQ(Refusal({"--shrink", "file"}),
            "--shrink needs a value, written as --shrink=FILE, or else --samples=PATH");
  EXPECT_EQ(Refusal({"--hunt=1"}), "--hunt takes no value");
  EXPECT_THROW(Parse({"-seed=x"}).EngineNumber("seed"), Error);
}

TEST(ParseFlags, RefusesTwoModes) {
  EXPECT_EQ(Refusal({"--hunt", "--list"}), "--hunt and --list cannot be used together");
  EXPECT_EQ(Refusal({"--show=a", "--show=b"}), "--show can be given only once");
}

TEST(ParseFlags, RefusesNearMisses) {
  EXPECT_EQ(Refusal({"--hnut"}), "unknown flag --hnut; did you mean --hunt?");
  EXPECT_EQ(Refusal({"-shrink=a"}), "unknown flag -shrink=a; did you mean --shrink=FILE?");
  EXPECT_EQ(Refusal({"--runs=9"}),
            "unknown flag --runs=9; did you mean -runs=9, which is libFuzzer's?");
}

}  // namespace
}  // namespace confute::internal

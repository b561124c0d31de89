// confute::ForAll, as a user's tests call it. All of these pass.

#include <confute/for_all.h>
#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace gen = confute::gen;
using confute::ForAll;
using confute::With;
using testing::HasSubstr;

TEST(ForAll, CountsTheCasesThatPass) {
  const auto result = ForAll({.seed = 7, .runs = 50}, [](int /*x*/, std::string_view /*text*/) {});
  EXPECT_TRUE(result);
  EXPECT_FALSE(result.is_proved());
  EXPECT_EQ(result.report(), "ForAll passed 50 random cases (seed 7).\n");
}

TEST(ForAll, ShrinksAFalseResultAndNamesItsValues) {
  const int limit = 17;
  const auto result =
      ForAll({.name = "Small", .seed = 1}, With<"size">(gen::Integers(0, 999)), gen::Any<bool>(),
             [&](int size, bool /*flag*/) { return size < limit; });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.report(), HasSubstr("Small(\n    size = 17,"));
  EXPECT_THAT(result.report(), HasSubstr("arg2 = false,  // or any other generated value"));
}

TEST(ForAll, HearsExpectationsWithoutFailingItsCaller) {
  const auto result = ForAll({.seed = 1}, [](const std::string& text) { EXPECT_EQ(text, ""); });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.report(), HasSubstr("arg1 = \"0\""));
}

TEST(ForAll, ProvesAPropertyThatDrawsInItsBody) {
  const auto result = ForAll({.exhaust = true}, [](int8_t /*x*/, confute::Source& s) {
    return s.Draw(gen::Integers(1, 3)) > 0;
  });
  EXPECT_TRUE(result.is_proved()) << result;
  EXPECT_EQ(result.passed_cases(), 256U * 3);
}

TEST(ForAll, MovesValuesThatCannotBeCopied) {
  const auto boxes = gen::Map(gen::Any<int>(), [](int x) { return std::make_unique<int>(x); });
  EXPECT_TRUE(ForAll({.runs = 9}, boxes, [](std::unique_ptr<int> box) { return box != nullptr; }));
}

TEST(ForAll, DoesNotPassWhenNothingWasTested) {
  const auto result = ForAll([](int /*x*/) { CONFUTE_ASSUME(false); });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.report(), HasSubstr("rejected all"));
}

TEST(ForAll, ShrinksWhatASanitizerFinds) {
  const auto result = ForAll({.seed = 1}, gen::Integers<size_t>(0, 4), [](size_t at) {
    const std::vector<int> items(4);
    return items[at] == 0;
  });
  EXPECT_THAT(result.report(), HasSubstr("heap-buffer-overflow at for_all.cc:"));
  EXPECT_THAT(result.report(), HasSubstr("arg1 = 4,"));
}

}  // namespace

TEST(ForAll, ConvertsValuesAsAPropertyDoes) {
  const auto result =
      confute::ForAll(confute::gen::Just(300), [](uint8_t small) { return small < 100; });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.report(), testing::HasSubstr("made 300, which does not fit"));
}

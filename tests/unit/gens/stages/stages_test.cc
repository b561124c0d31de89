#include <confute/for_all.h>
#include <confute/stages.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>
#include <unordered_set>

#include "tests/quality/shrinks_to.h"
#include "tests/support/draw.h"
#include "tests/unit/gens/stages/ledger.h"

namespace confute::ledger {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::ExitedWithCode;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;
using namespace script;  // NOLINT(google-build-using-namespace)

Script AnyAmount() { return Free(Deposit{}, &Deposit::amount); }

Pipeline<Ledger> OneStage(const Script& script, const StageOptions& options = {}) {
  return Pipeline(Ledger()).Then("only", Banking(), script, options);
}

std::vector<std::string> Logs(const Script& script, const StageOptions& options = {}) {
  return SuiteOf(OneStage(script, options).Convert(LogOf)).cases;
}

std::vector<uint64_t> Numbers(const StageCounts& counts) {
  return {counts.inputs,    counts.tried,   counts.invalid,
          counts.duplicate, counts.surplus, counts.kept};
}

TEST(Stages, EnumerateEachFormOfScript) {
  EXPECT_THAT(Logs({}), ElementsAre(""));
  EXPECT_THAT(Logs({Deposit{5}, Withdraw{4}}), ElementsAre("+5c -4"));
  EXPECT_THAT(Logs(Maybe(Deposit{})), ElementsAre("", "+1c"));
  EXPECT_THAT(Logs(Repeat(1, 2, Deposit{})), ElementsAre("+1c", "+1c +1c"));
  EXPECT_THAT(Logs(Free(Deposit{7}, &Deposit::coin)), ElementsAre("+7c", "+7s", "+7g"));
  EXPECT_THAT(Logs(Free<Deposit>()), SizeIs(9));
  EXPECT_THAT(Logs({Deposit{2}, OneOf({Free<Withdraw>(), {Deposit{}, Deposit{}}})}),
              UnorderedElementsAre("+2c -1", "+2c -2", "+2c +1c +1c"));
}

TEST(Stages, CountWhatBecameOfEachCase) {
  const auto balance = [](const Ledger& ledger) { return ledger.balance; };
  const Suite suite =
      SuiteOf(OneStage(AnyAmount()).Then("spend", Banking(), Free<Withdraw>()).Convert(balance));
  EXPECT_THAT(suite.cases, ElementsAre(0, 1, 2));
  EXPECT_THAT(Numbers(suite.report.stages[0]), ElementsAre(1, 3, 0, 0, 0, 3));
  EXPECT_THAT(Numbers(suite.report.stages[1]), ElementsAre(3, 9, 3, 3, 0, 3));
  std::ostringstream table;
  table << suite.report;
  EXPECT_THAT(table.str(), ::testing::ContainsRegex("spend +3 +9 +3 +3 +0 +3 +yes\n"));
}

TEST(Stages, KeepAFewForEachRegion) {
  const Suite suite = SuiteOf(OneStage(Repeat(2, Free<Deposit>()), {.per_region = 2}));
  std::multiset<int> balances;
  for (const Ledger& ledger : suite.cases) balances.insert(ledger.balance);
  EXPECT_THAT(balances, ElementsAre(2, 2, 3, 3, 4, 4, 5, 5, 6, 6));
  EXPECT_THAT(Numbers(suite.report.stages[0]), ElementsAre(1, 81, 0, 0, 71, 10));
  EXPECT_TRUE(suite.report.stages[0].is_finished);
}

TEST(Stages, LookForRegionsAtRandomWhereThereAreTooManyCases) {
  const Suite suite = SuiteOf(OneStage(Repeat(30, Free<Deposit>()), {.per_region = 1}));
  EXPECT_GT(suite.cases.size(), 20);
  EXPECT_FALSE(suite.report.stages[0].is_finished);
}

TEST(Stages, ChooseBetweenEnumeratingAndSamplingForEachInput) {
  const StageOptions options = {.per_region = 1, .max_tried = 100};
  const Suite suite =
      SuiteOf(OneStage(OneOf(Deposit{1}, Deposit{60}))
                  .Then("spend", Banking(), Repeat(0, 30, Free<Withdraw>()), options));
  const auto has_spent_half = [](const Ledger& end) { return end.balance > 1 && end.balance < 30; };
  EXPECT_THAT(suite.cases, ::testing::Contains(::testing::Truly(has_spent_half)));
  EXPECT_LT(suite.report.stages[1].tried, 120);
}

TEST(Stages, SampleLongScriptsOfEventsThatAreOftenInvalid) {
  const auto pipeline = OneStage(
      Repeat(2000, OneOf({Free<Withdraw>(), Free<Withdraw>(), AnyAmount()})), {.sample = 4});
  const Suite suite = SuiteOf(pipeline);
  ASSERT_THAT(suite.cases, SizeIs(4));
  for (const Ledger& ledger : suite.cases) {
    ASSERT_THAT(ledger.log, SizeIs(2000));
    EXPECT_THAT(std::set(ledger.log.end() - 100, ledger.log.end()), SizeIs(6));
  }
  EXPECT_EQ(SuiteOf(pipeline).cases[3].log, suite.cases[3].log);
  EXPECT_NE(SuiteOf(pipeline, {.seed = 2}).cases[3].log, suite.cases[3].log);
}

TEST(Stages, SayWhenACapStoppedThem) {
  for (const StageOptions& options : {StageOptions{.max_kept = 4}, StageOptions{.max_tried = 4}}) {
    const Suite suite = SuiteOf(OneStage(Free<Deposit>(), options));
    EXPECT_THAT(suite.cases, SizeIs(4));
    EXPECT_FALSE(suite.report.stages[0].is_finished);
  }
  EXPECT_TRUE(SuiteOf(OneStage(Free<Deposit>(), {.max_kept = 9})).report.stages[0].is_finished);
  EXPECT_THAT(SuiteOf(OneStage(Repeat(50, Free<Deposit>())), {.max_cases = 5}).cases, SizeIs(5));
}

TEST(Stages, ForgetStatesWithoutLosingAny) {
  EXPECT_THAT(SuiteOf(OneStage(Repeat(3, Free<Deposit>())), {.remembered_states = 4}).cases,
              SizeIs(729));
}

TEST(Stages, NameTheRuleThatLeftOneEmpty) {
  const auto small = Banking().Require("small", [](const Ledger&, const Banking::Event& event) {
    return !std::holds_alternative<Deposit>(event) || std::get<Deposit>(event).amount > 3;
  });
  const auto error = [&](const Script& script) {
    return SuiteOf(Pipeline(Ledger()).Then("first", small, script)).report.error;
  };
  EXPECT_EQ(error(OneOf({Free<Withdraw>(), Deposit{}})),
            "stage 'first' kept no case; 3 of the 4 tried fell to Withdraw's precondition: the "
            "money is not there");
  EXPECT_THAT(error(OneOf({Withdraw{}, AnyAmount()})), HasSubstr("fell to the rule 'small'"));
  EXPECT_EQ(error(Deposit{4}), "");
}

struct Even {
  int number = 0;
  void Fill(FreeFields& free, const int& /*sum*/) {
    free.Draw(number, gen::Integers(0, 5));
    CONFUTE_ASSUME(number % 2 == 0);
  }
  void Apply(int& sum) const { sum += number; }
};

TEST(Stages, TakeAFalseAssumptionForAnInvalidCase) {
  const Suite suite = SuiteOf(Pipeline(0).Then("even", Events<int, Even>(), AnyEvent()));
  EXPECT_THAT(suite.cases, ElementsAre(0, 2, 4));
  EXPECT_EQ(suite.report.stages[0].invalid, 3);
}

TEST(Stages, RefuseWhatCannotWork) {
  EXPECT_EXIT((void)OneStage(Repeat(1000, Repeat(0, 1000, Deposit{}))), ExitedWithCode(2),
              "stage 'only': it would expand to 1,000,000 events, and the limit is 100,000");
  EXPECT_EXIT((void)OneStage(Even{}), ExitedWithCode(2), "Even, which is not one of its events");
  EXPECT_EXIT(SuiteOf(Pipeline(0).Then("even", Events<int, Even>(), AnyEvent(), {.per_region = 1})),
              ExitedWithCode(2), "int needs a member Region");
}

TEST(Fingerprints, TellShapesApartButNotHashOrders) {
  using internal::FingerprintOf;
  using Rows = std::vector<std::vector<int>>;
  EXPECT_NE(FingerprintOf(Rows{{1}, {}}), FingerprintOf(Rows{{}, {1}}));
  EXPECT_NE(FingerprintOf(std::optional<int>()), FingerprintOf(std::optional(0)));
  EXPECT_EQ(FingerprintOf(std::unordered_set{1, 2, 3}), FingerprintOf(std::unordered_set{3, 1, 2}));
  EXPECT_FALSE(FingerprintOf(std::vector<int*>{nullptr}));
}

Pipeline<Ledger> SaveThenSpend() {
  return Pipeline(Ledger())
      .Then("save", Banking(), Repeat(0, 20, Free<Deposit>()))
      .Then("spend", Banking(), Repeat(0, 20, OneOf({Free<Withdraw>(), AnyAmount()})));
}

TEST(Stages, DrawOnlyValidEventsFromAnyBytes) {
  const auto pipeline = SaveThenSpend();
  const auto result = ForAll({.seed = 1, .runs = 2000}, gen::Bytes(), [&](const auto& bytes) {
    const auto drawn = internal::FromBytes(pipeline, std::string(bytes.begin(), bytes.end()));
    const auto again = internal::FromBytes(pipeline, internal::Encode(drawn.choices));
    return drawn.value->balance >= 0 && drawn.value->log == again.value->log;
  });
  EXPECT_TRUE(result) << result;
}

TEST(Stages, KeepTheirEventsWhenAnEarlierStageShrinks) {
  const auto pipeline = Pipeline(Ledger())
                            .Then("first", Banking(), Repeat(0, 9, Free<Deposit>()))
                            .Then("second", Banking(), Repeat(5, Free<Deposit>()));
  for (uint64_t seed = 0; seed < 50; ++seed) {
    auto drawn = internal::FromSeed(pipeline, seed);
    const std::vector<std::string> second(drawn.value->log.end() - 5, drawn.value->log.end());
    // Under the pipeline's group and the stage's, the first element leaves the list.
    std::vector<internal::Node>& nodes = drawn.choices.nodes;
    if (nodes[3].kind != internal::Kind::kElement) continue;
    const uint32_t size = nodes[3].extent + 1;
    nodes.erase(nodes.begin() + 3, nodes.begin() + 3 + size);
    for (int outer = 0; outer < 3; ++outer) nodes[outer].extent -= size;
    const std::vector<std::string> log = internal::FromCase(pipeline, drawn.choices).value->log;
    EXPECT_THAT(log, SizeIs(drawn.value->log.size() - 1));
    EXPECT_EQ(std::vector(log.end() - 5, log.end()), second);
  }
}

using testing::ExpectMinimum;

SHRINKS_TO(R"("+3g -3")", GoldIsSpent, (const std::string& log),
           With<"log">(SaveThenSpend().Convert(LogOf))) {
  CONFUTE_CHECK(log.find('g') == std::string::npos || log.find("-3") == std::string::npos);
}

}  // namespace
}  // namespace confute::ledger

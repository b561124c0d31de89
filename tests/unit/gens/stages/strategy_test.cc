#include <confute/strategy.h>
#include <gmock/gmock.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/unit/gens/stages/ledger.h"

namespace confute::ledger {
namespace {

using ::testing::ElementsAre;
using ::testing::ExitedWithCode;
using ::testing::HasSubstr;
using ::testing::SizeIs;

Strategy Parsed(std::string_view text) {
  const auto no_gold = [](const Ledger& /*ledger*/, const Banking::Event& event) {
    return !std::holds_alternative<Deposit>(event) || std::get<Deposit>(event).coin != Coin::kGold;
  };
  Registry registry;
  registry.AddState("empty", Ledger())
      .AddState("zero", 0)
      .AddEvents("banking", Banking())
      .AddRule<Banking>("no_gold", no_gold)
      .AddConversion<Ledger>("log", LogOf);
  return Strategy::Parse(text, registry, "s.yaml");
}

// `step` starts on line 9.
std::string File(const std::string& step) {
  return R"(models:
  bank: {initial_state: empty, run: banking}
  plain: {run: banking, valid: no_gold}
pipelines:
  main:
    steps:
    - decompose-combinatoric:
        printer: log
        )" +
         absl::StrReplaceAll(step, {{"\n", "\n        "}}) + "\n";
}

std::string WithSequence(const std::string& sequence) {
  return File("model: bank\nsequence: " + sequence);
}

std::vector<std::string> LogsOfFile(const std::string& text) {
  const Strategy strategy = Parsed(text);
  if (!strategy) return {strategy.error()};
  return SuiteOf(strategy.Get<std::string>("main")).cases;
}

std::vector<std::string> Yields(const std::string& sequence) {
  return LogsOfFile(WithSequence(sequence));
}

TEST(Strategy, ReadsEachKindOfNode) {
  EXPECT_THAT(Yields("[{constructors: [Deposit, 010, Gold]}, Withdraw]"), ElementsAre("+10g -1"));
  EXPECT_THAT(Yields("{constructors: [Remark, hi, yes, 0.75]}"), ElementsAre("hi!*"));
  EXPECT_THAT(Yields("{alternative: [{sequence: []}, [Deposit, Deposit]]}"),
              ElementsAre("", "+1c +1c"));
  EXPECT_THAT(Yields("{repeat: {count: 2, payload: {type: Deposit}}}"), SizeIs(81));
  EXPECT_THAT(Yields("{repeat: Deposit, count: 0..1}"), ElementsAre("", "+1c"));
  EXPECT_THAT(Yields("{constructors: [Deposit], payload: {free_fields: [coin]}}"),
              ElementsAre("+1c", "+1s", "+1g"));
  EXPECT_THAT(Yields(R"({expand_sequence: {constructors: [Deposit], after_each: Withdraw,
                         payload: {expand_fields: {amount: 4..5, coin: [kSilver, kGold]}}}})"),
              ElementsAre("+4s -1 +4g -1 +5s -1 +5g -1"));
  EXPECT_THAT(Yields("{expand_alternative: {payload: {type: Deposit, expand_fields: [coin]}}}"),
              ElementsAre("+1c", "+1s", "+1g"));
  EXPECT_THAT(LogsOfFile(File("model: bank\nlet_sequences: {two: [Deposit, Deposit]}\n"
                              "sequence: [reference: two, Withdraw, reference: two]")),
              ElementsAre("+1c +1c -1 +1c +1c"));
}

TEST(Strategy, ChainsStepsUnderTheirRulesAndModes) {
  const std::string text = R"(
models:
  bank: &bank {initial_state: empty, run: banking}
  plain: {<<: *bank, initial-state: empty, valid: [no_gold]}
pipelines:
  main:
    description: Two steps.
    steps:
    - decompose-combinatoric: {model: plain, tcs_per_region: 1, sequence: {payload: {type: Deposit}}}
    - decompose-combinatoric: {model: bank, name: last, sample: 1, printer: log, sequence: Withdraw}
)";
  const Strategy strategy = Parsed(text);
  ASSERT_TRUE(strategy) << strategy.error();
  EXPECT_EQ(strategy.pipelines().at(0).description, "Two steps.");
  const Suite suite = SuiteOf(strategy.Get<std::string>("main"));
  EXPECT_THAT(suite.cases, ElementsAre("+1c -1", "+2c -1", "+3c -1"));
  EXPECT_EQ(suite.report.stages[0].invalid, 3);
  EXPECT_EQ(suite.report.stages[1].name, "last");
}

TEST(Strategy, ReadsFilesAsTheyAreSaved) {
  const std::string clean = WithSequence("\n- Deposit\n- constructors: [Deposit, 2]");
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) (utf16 += c) += '\0';
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, utf16, "---\n" + clean + "...\n", clean + "---\n",
        "# note\r" + clean, absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(clean, {{"\n", "\r"}}), absl::StrReplaceAll(clean, {{"\n", "  \n\n"}}),
        clean.substr(0, clean.size() - 1)}) {
    EXPECT_THAT(LogsOfFile(text), ElementsAre("+1c +2c")) << text;
  }
}

TEST(Strategy, NamesTheLineAndTheNearestName) {
  const std::pair<std::string, std::string> cases[] = {
      {File("model: bnak"), R"(s.yaml:9: there is no model "bnak"; did you mean "bank"?)"},
      {File("model: bank\ntcs-per-regoin: 1"), R"(:10: there is no key "tcs-per-regoin"; did you)"},
      {WithSequence("\n- repeat:\n  count: 3"), ":11: nothing is here"},
      {WithSequence("[Deposit: {amount: 5}]"), "`constructors: [Deposit, 1, 2]`"},
      {WithSequence("{payload: {type: Banking}}"), "`payload: {type: banking}`"},
      {WithSequence("{repeat: Deposit, count: 0-2}"), "such as 0..5"},
      {File("model: bank\nmodel: bank"), R"(:10: "model" is given twice)"},
      {File("model: bank"), ":8: `sequence` is missing"},
      {File("model: plain\nsequence: []"), ":9: the model of the first step needs"},
      {WithSequence("\n- Deposit\n- Depsoit"), R"(:12: there is no event "Depsoit"; did you mean)"},
      {WithSequence("{reference: x}"), R"(:10: there is no named sequence "x")"},
      {WithSequence("{constructors: [Deposit, 1, Glod]}"), R"(did you mean "Gold"?)"},
      {WithSequence("{constructors: [Deposit, 3000000000]}"), "from -2147483648 to 2147483647"},
      {WithSequence("{constructors: [Deposit, 1.5]}"), R"("1.5" is not a whole number)"},
      {WithSequence("{constructors: [Withdraw, 1, 1]}"), "no field left"},
      {WithSequence("{constructors: [Remark, a, no, 1, 1]}"), "leave this field free"},
      {WithSequence("{constructors: Deposit, payload: {free_fields: amont}}"), R"(mean "amount"?)"},
      {WithSequence("{repeat: {count: 3..2, constructors: Deposit}}"), "is empty"},
      {WithSequence("{constructors: Deposit, reference: x}"), "an item of its own"},
      {WithSequence("&loop [Deposit, *loop]"), "contains itself"},
      {WithSequence("\"\\e[31m\""), R"(no event "\x1b[31m")"},
      {WithSequence("[Deposit"), "this is not YAML"},
      {WithSequence("[]") + "---\nmodels:\n", ":12: a second document"},
      {"models: {a: {run: banking, initial_state: zero}}", ":1: this state is a int"},
      {"models:\n  a:\n\trun: banking\n", ":3: YAML is indented with spaces"},
      {"", "s.yaml:1: `models` is missing"},
      {",", "s.yaml:1: "},
  };
  for (const auto& [text, error] : cases) EXPECT_THAT(Parsed(text).error(), HasSubstr(error));
  EXPECT_THAT(Strategy::Load("no such.yaml", {}).error(), HasSubstr("no such.yaml"));
  const Strategy strategy = Parsed(WithSequence("[]"));
  EXPECT_EXIT(strategy.Get<std::string>("mian"), ExitedWithCode(2), "did you mean \"main\"");
  EXPECT_EXIT(strategy.Get<int>("main"), ExitedWithCode(2), "check the `printer`");
}

TEST(Strategy, IsRefusedPastALimitWithItsCount) {
  const auto error = [](const std::string& sequence) {
    return Parsed(WithSequence(sequence)).error();
  };
  EXPECT_EQ(error("{repeat: {count: 100000, constructors: Deposit}}"), "");
  EXPECT_THAT(error("{repeat: {count: 100001, sequence: []}}"), HasSubstr("to 100,001 events"));
  EXPECT_THAT(error("{expand_alternative: {constructors: Deposit, payload: {expand_fields: "
                    "{amount: 1..2000000000, coin: }}}}"),
              HasSubstr("6,000,000,000 events, and the limit is 200,000"));
  EXPECT_THAT(error(std::string(5000, '[') + std::string(5000, ']')), HasSubstr("too deep"));

  std::string doublings = "model: bank\nlet_sequences:\n  s0: [Deposit, Deposit]";
  for (int i = 1; i < 40; ++i) {
    const std::string half = "reference: s" + std::to_string(i - 1);
    absl::StrAppend(&doublings, "\n  s", i, ": [", half, ", ", half, "]");
  }
  EXPECT_THAT(Parsed(File(doublings + "\nsequence: {reference: s39}")).error(),
              HasSubstr("1,099,511,627,776 events"));
  EXPECT_THAT(Parsed(std::string(2 << 20, '#')).error(), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace confute::ledger

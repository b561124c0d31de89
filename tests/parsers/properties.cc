// What the parsers of strategies and of the stress tester promise, whatever they are given.

#include <confute/gen/words.h>
#include <confute/strategy.h>

#include <algorithm>

#include "engine/stress/compare/difference.h"
#include "engine/stress/compare/excerpt.h"
#include "engine/stress/options.h"
#include "engine/stress/words.h"
#include "engine/support/error.h"
#include "tests/unit/gens/stages/ledger.h"

namespace confute::internal {
namespace {

bool IsPlainLine(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](uint8_t c) { return c < ' '; });
}

Registry MakeRegistry() {
  Registry registry;
  registry.AddState("empty", ledger::Ledger())
      .AddEvents("banking", ledger::Banking())
      .AddRule<ledger::Banking>("any", [](const auto&, const auto&) { return true; })
      .AddConversion<ledger::Ledger>("log", ledger::LogOf);
  return registry;
}

constexpr std::string_view kStrategy =
    R"(models: {m: &m {initial_state: empty, run: banking}, n: {<<: *m, valid: any}}
pipelines:
  p:
    steps:
    - decompose-combinatoric:
        model: n
        sample: 2
        printer: log
        let_sequences: {s: [Withdraw]}
        sequence: )";

auto Templates() {
  return gen::TextWithWords({"{",
                             "}",
                             "[",
                             "]",
                             ", ",
                             "constructors: ",
                             "payload: ",
                             "type: ",
                             "repeat: ",
                             "count: ",
                             "reference: s",
                             "alternative: ",
                             "sequence: ",
                             "after_each: ",
                             "expand_sequence: ",
                             "expand_alternative: ",
                             "expand_fields: ",
                             "free_fields: ",
                             "Deposit",
                             "Remark",
                             "banking",
                             "amount",
                             "coin",
                             "Gold",
                             "1..3",
                             "&a ",
                             "*a",
                             "<<: "});
}

CONFUTE_PROPERTY(Strategies,
                 (const Registry& registry, const std::string& head, const std::string& script),
                 Fixture<"registry">(MakeRegistry), With<"script">(Templates())) {
  const Strategy strategy =
      Strategy::Parse((head.empty() ? std::string(kStrategy) : head) + script, registry);
  CONFUTE_CHECK_EQ(strategy.pipelines().empty(), !strategy);
  CONFUTE_CHECK(strategy || strategy.error().starts_with("strategy:")) << strategy.error();
  CONFUTE_CHECK(IsPlainLine(strategy.error())) << strategy.error();
}
CONFUTE_SEED(Strategies, std::string(kStrategy), "[Deposit]");
CONFUTE_SEED(Strategies, "", "[{repeat: {count: 1..3, payload: {type: banking}}}, {reference: s}]");
CONFUTE_SEED(Strategies, "", "{alternative: [&a {constructors: [Remark, x, true, 0.5]}, *a, []]}");
CONFUTE_SEED(Strategies, "",
             "{expand_sequence: {constructors: [Deposit], after_each: Remark, payload: "
             "{expand_fields: {amount: [-1, 1..3]}, free_fields: [coin]}}}");

// Makes nothing of a command that is refused.
std::optional<CommandLine> WordsOf(const std::string& command) try {
  return SplitWords(command);
} catch (const Error&) {
  return std::nullopt;
}

CONFUTE_PROPERTY(StressFlags, (const std::vector<std::string>& arguments)) {
  for (const std::string& argument : arguments) {
    CONFUTE_ASSUME(IsPlainLine(argument));
    WordsOf(argument);
  }
  try {
    const StressOptions options =
        ParseStressOptions(std::vector<std::string_view>(arguments.begin(), arguments.end()));
    CONFUTE_CHECK(options.wants_help || (options.jobs > 0 && !options.test_dir.empty()));
    CONFUTE_CHECK(options.limits.time.count() > 0 && options.lenient_limits().time.count() > 0);
  } catch (const Error& error) {
    CONFUTE_CHECK_NE(std::string_view(error.what()), "");
  }
}
CONFUTE_SEED(StressFlags, std::vector<std::string>{"--test-dir", "d", "--user-command=a 'b c'",
                                                   "--time-limit=0.5", "--memory-limit", "64",
                                                   "--jobs=2", "--epsilon=1e-3"});

CONFUTE_PROPERTY(Outputs, (const std::string& a, const std::string& b, CompareBy by)) {
  CONFUTE_CHECK(!FindDifference(a, a, {by}));
  const bool differ = FindDifference(a, b, {by}).has_value();
  if (by == CompareBy::kExact) CONFUTE_CHECK_EQ(differ, a != b);
  // A relative error is measured against the expected number.
  if (by != CompareBy::kFloats) CONFUTE_CHECK_EQ(FindDifference(b, a, {by}).has_value(), differ);
  if (by != CompareBy::kExact)
    CONFUTE_CHECK_EQ(FindDifference(a + " \r\n", b, {by}).has_value(), differ);
  CONFUTE_CHECK(Excerpt("Output", a).starts_with("Output"));
}
CONFUTE_SEED(Outputs, "1.5 YES\n-2e3\n", "1.5 yes\r\n-2000", CompareBy::kFloats);

}  // namespace
}  // namespace confute::internal

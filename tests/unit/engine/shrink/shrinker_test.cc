// The tables of passes, and whole shrinks towards each goal.

#include "engine/shrink/shrinker.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "engine/corpus/coverage_features.h"
#include "engine/features/adopted/harness.h"
#include "engine/features/feature.h"
#include "engine/triage/same_cause.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

TEST(Passes, EachHasATestOfItsOwn) {
  std::vector<Pass> passes(std::begin(kPasses), std::end(kPasses));
  for (const Feature* feature : AllFeatures())
    passes.insert(passes.end(), feature->passes.begin(), feature->passes.end());
  for (const Pass& pass : passes) {
    EXPECT_NE(std::count(TestedPasses().begin(), TestedPasses().end(), pass.run), 0)
        << "write a TEST_PASS for \"" << pass.name << '"';
  }
}

// Each name is followed by a semicolon.
std::string NamesOfPasses(const Property& property, PassScope scope = PassScope::kAny) {
  std::string names;
  for (const Pass& pass : PassesFor(property, scope)) names += std::string(pass.name) + ';';
  return names;
}

TEST(Passes, OfFeaturesComeJustBeforeTheOneThatTheyName) {
  const std::string names = NamesOfPasses({});
  EXPECT_TRUE(names.starts_with(
      "shrink sentences;try tiny recipes;delete items with recipes;shrink recipes;"
      "narrow axes;delete along axes;strengthen recipes;"
      "shrink long sequences;"))
      << names;
  EXPECT_NE(names.find("shrink graphs;merge lists;move calls out of threads;renumber values;"),
            names.npos)
      << names;
}

TEST(Passes, OfFeaturesComeLastIfTheyNameNone) {
  const std::string names = NamesOfPasses({});
  EXPECT_TRUE(names.ends_with(
      "delete pairs;move switches into program;reschedule;drop decisions;simplify decisions;"
      "other schedules;shorter schedule;delete across stages;"))
      << names;
}

TEST(Passes, OfTwoFeaturesKeepTheOrderOfTheFeatureList) {
  const Harness harness;
  const std::string names = NamesOfPasses(AdoptedProperty(harness));
  EXPECT_NE(names.find("delete iterations from strings;shrink graphs;merge lists;"), names.npos)
      << names;
}

TEST(Passes, AreLimitedToThePropertyAndTheScope) {
  const Harness harness;
  EXPECT_EQ(NamesOfPasses({}, PassScope::kNone), "");
  EXPECT_EQ(NamesOfPasses({}, PassScope::kRemoval),
            "hoist subtrees;delete items;delete lines and tokens;shorten strings;drop decisions;");
  EXPECT_EQ(
      NamesOfPasses(AdoptedProperty(harness), PassScope::kRemoval),
      "delete iterations;hoist subtrees;delete items;delete lines and tokens;shorten strings;");
}

Shrunk ShrinkOn(Runner& runner, const Goal& goal, const Outcome& start,
                const ShrinkOptions& options = {.patience = {.calls = 100}}) {
  Runner* const runners[] = {&runner};
  return Shrink(runners, goal, start.recorded, {}, options);
}

void FailsInTwoWays(Source& s) {
  const int sum = Sum(DrawNumbers(s));
  CONFUTE_CHECK(sum < 50);
  CONFUTE_CHECK(sum < 10);
}

TEST(Goals, SameFailureDoesNotSlipToAnother) {
  InProcessRunner runner(PropertyOf(FailsInTwoWays));
  const Outcome start = RunNotation(runner, "[30, 80, 20]");
  const Shrunk shrunk = ShrinkOn(runner, SameFailure(start.failure), start);
  EXPECT_EQ(NotationOf(Tree(shrunk.best)), "[50]");
  EXPECT_TRUE(shrunk.is_finished);
  ASSERT_EQ(shrunk.other_failures.by_id().size(), 1);
  EXPECT_EQ(shrunk.other_failures.by_id().begin()->second.failure.message, "check sum < 10");
}

void FailsForTwoCauses(Source& s) {
  const int sum = Sum(DrawNumbers(s));
  ++hand_counted_edges[sum < 50 ? 0 : 1];
  CONFUTE_CHECK(sum < 10);
}

TEST(Goals, SameCauseKeepsTheEdgesOfTheCause) {
  InProcessRunner runner(PropertyOf(FailsForTwoCauses));
  const Outcome start = RunNotation(runner, "[30, 80, 20]");
  const auto has_cause = [](const EdgeSet& edges, const Case& /*content*/) {
    return Reaches(edges, 1);
  };
  const SameCause same_cause(start.failure, has_cause, /*second_build=*/nullptr,
                             SecondBuildResult::Verdict::kNotFixed);
  EXPECT_EQ(NotationOf(Tree(ShrinkOn(runner, same_cause, start).best)), "[50]");
  EXPECT_EQ(NotationOf(Tree(ShrinkOn(runner, SameFailure(start.failure), start).best)), "[10]");
}

void CountsLargeItems(Source& s) {
  const Numbers items = DrawNumbers(s);
  for (const int item : items) hand_counted_edges[0] += item >= 50 ? 1 : 0;
  CONFUTE_CHECK(Sum(items) != 100);
}

// "[50, 50]" has the same hit count, but fails.
TEST(Goals, KeepsEdgesKeepsHitCountsAndPasses) {
  InProcessRunner runner(PropertyOf(CountsLargeItems));
  const Outcome start =
      runner.RunCase(RunNotation(runner, "[3, 80, 20, 90]").recorded, {.trace_features = true});
  const Shrunk shrunk =
      ShrinkOn(runner, KeepsEdges(FeaturesOf(start)), start, {.use_redraws = false});
  EXPECT_EQ(NotationOf(Tree(shrunk.best)), "[50, 51]");
}

void FailsAtARemainder(Source& s) { CONFUTE_CHECK(DrawNumber(s, 0, 1'000'000) % 97 != 41); }

TEST(Redraws, GetPastWhereThePassesStop) {
  InProcessRunner runner(PropertyOf(FailsAtARemainder));
  const Outcome start = RunNotation(runner, "970041");
  const SameFailure goal(start.failure);
  EXPECT_NE(NotationOf(Tree(ShrinkOn(runner, goal, start, {.use_redraws = false}).best)), "41");
  EXPECT_EQ(NotationOf(Tree(ShrinkOn(runner, goal, start).best)), "41");
}

TEST(ShrinkState, RunsTheBodyOnlyForCasesThatAreNewAndSmaller) {
  const auto run = [](Chooser& chooser, const void* /*context*/) {
    Source source(chooser);
    const int number = DrawNumber(source);
    if (BeginBody()) CONFUTE_CHECK(number < 10);
  };
  InProcessRunner runner({"Test", __FILE__, __LINE__, run});
  const Outcome start = RunNotation(runner, "50");
  const SameFailure goal(start.failure);
  ShrinkState state(runner, goal, {}, start.recorded, Clock::time_point::max());
  const uint64_t calls = runner.memory().calls;
  const auto try_number = [&](int number) { return state.Try(Edit(state.best()).Set(0, number)); };

  EXPECT_FALSE(try_number(60));
  EXPECT_FALSE(try_number(5));
  EXPECT_FALSE(try_number(5));
  EXPECT_TRUE(try_number(20));
  EXPECT_EQ(runner.memory().calls - calls, 2);
  EXPECT_EQ(state.near_misses().size(), 1);
}

}  // namespace
}  // namespace confute::internal::pass_test

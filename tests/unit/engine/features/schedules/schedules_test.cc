// Each pass and mutation of schedules, run alone.

#include "engine/features/schedules/schedules.h"

#include <gmock/gmock.h>

#include <set>

#include "absl/cleanup/cleanup.h"
#include "engine/threads/schedule.h"
#include "tests/support/mutation_fixture.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

// Three threads take `steps` steps each, with no real threads. Returns who took each.
std::string Interleave(Source& s, uint32_t steps) {
  Chooser& chooser = ChooserOf(s);
  chooser.DrawSchedule();
  Schedule schedule;
  schedule.Begin(chooser);
  std::vector<ThreadOption> live = {{.thread = 0}, {.thread = 1}, {.thread = 2}};
  uint32_t points[3] = {};
  std::set<ThreadPosition> asked;
  std::string order;
  for (ThreadId running = 0; !live.empty();) {
    // A thread that is switched out has had its choice at that point.
    if (const ThreadPosition at = {running, points[running]}; asked.insert(at).second) {
      running = schedule.ChooseThread(at, live, at.thread, Schedule::Occasion::kOperation);
      if (running != at.thread) schedule.Record({at, Decision::Topic::kNextThread, running});
      continue;
    }
    order += std::to_string(running);
    if (++points[running] < steps) continue;
    std::erase_if(live, [&](const ThreadOption& option) { return option.thread == running; });
    if (!live.empty()) running = live.front().thread;
  }
  return order;
}

// Each case is a number, then its schedule.
struct Scheduled {
  std::string_view number;
  std::string_view schedule;
};

void ExpectPassResult(PassFunction pass, void (*body)(Source&), Scheduled start, Scheduled result) {
  InProcessRunner runner(PropertyOf(body));
  Case script = RunNotation(runner, start.number).recorded;
  script.schedule = start.schedule;
  const Outcome outcome = runner.RunCase(script, {});
  ASSERT_TRUE(outcome.failed());
  ASSERT_EQ(outcome.recorded.schedule, start.schedule);
  const SameFailure goal(outcome.failure);
  ShrinkState state(runner, goal, {}, outcome.recorded, Clock::time_point::max());
  pass(state);
  EXPECT_EQ(NotationOf(state.best()), result.number);
  EXPECT_THAT(state.best().content().schedule, testing::MatchesRegex(std::string(result.schedule)));
}

TEST_PASS_WITH(Source& s, DropDecisions, ThatAreNotNeeded, Scheduled{"3", "0.1>1 1.2>2 2.1>0"},
               Scheduled{"3", "0.1>1"}) {
  CONFUTE_CHECK(!Interleave(s, DrawNumber(s, 1, 9)).starts_with("01"));
}

TEST_PASS_WITH(Source& s, SimplifyDecisions, SkipsATurn, Scheduled{"3", "0.1>1 1.1>2"},
               Scheduled{"3", "0.1>2"}) {
  const std::string order = Interleave(s, DrawNumber(s, 1, 9));
  CONFUTE_CHECK(order.front() != '0' || order.find('2') > order.rfind('0'));
}

TEST_PASS_WITH(Source& s, FindShorterSchedule, FromOtherDecisions,
               Scheduled{"3", "0.1>1 1.1>0 0.2>2"}, Scheduled{"3", "0.2>2"}) {
  const std::string order = Interleave(s, DrawNumber(s, 1, 9));
  CONFUTE_CHECK(order.find("02220") == order.npos ||
                std::count(order.begin(), order.begin() + order.find('2'), '0') != 2);
}

// The switch must come just before the first thread's last step.
TEST_PASS_WITH(Source& s, ShrinkUnderOtherSchedules, MovesTheSwitch, Scheduled{"3", "0.2>1"},
               Scheduled{"2", ".*0\\.1>[12].*"}) {
  const int steps = DrawNumber(s, 2, 9);
  const std::string order = Interleave(s, steps);
  CONFUTE_CHECK_EQ(order[order.rfind('0') - 1], '0');
}

}  // namespace
}  // namespace confute::internal::pass_test

namespace confute::internal::mutation_test {
namespace {

std::string ValueAndSchedule(Source& source) {
  Chooser& chooser = ChooserOf(source);
  const uint64_t value = chooser.Unsigned({}, 0, 9);
  chooser.DrawSchedule();
  return std::to_string(value) + ":" + std::string(chooser.schedule());
}

Texts MutateSchedule(bool (*apply)(Mutant&)) {
  using namespace std::string_view_literals;
  recent_schedule_steps = 9;
  const absl::Cleanup restore = [] { recent_schedule_steps = 0; };
  const Texts texts = Fixture(ValueAndSchedule, "\7old 4~end\x09\0\xC0threads"sv).Mutate(apply);
  EXPECT_GT(texts.size(), 1000U);
  return texts;
}

MUTATION_TEST(ResampleSchedule) {
  EXPECT_THAT(MutateSchedule(ResampleSchedule), testing::Each(testing::MatchesRegex("7:[a-z]{7}")));
}

MUTATION_TEST(ResampleEndOfSchedule) {
  EXPECT_THAT(MutateSchedule(ResampleEndOfSchedule),
              testing::Each(testing::MatchesRegex("7:old ([1-4]|4~end [5-8])~[a-z]{7}")));
}

}  // namespace
}  // namespace confute::internal::mutation_test

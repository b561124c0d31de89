#include <confute/history.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

namespace confute {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Counter {
  using State = int;
  using Input = int;
  using Output = int;
  static int Step(int& total, int amount) { return total += amount; }
};

struct Counters {
  using State = int;
  using Input = char;
  using Output = int;
  int Initial() const { return first; }
  static char Key(char name) { return name; }
  static int Step(int& count, char /*name*/) { return ++count; }

  int first = 0;
};

// Calls that all overlap, add nothing, and so fit in every order; and then one that fits in none.
History<Counter> Hopeless(uint64_t threads) {
  History<Counter> history;
  for (uint64_t thread = 0; thread < threads; ++thread) history.push_back({thread, 0, 1, 0, 0});
  history.push_back({0, 2, 3, 0, 1});
  return history;
}

TEST(History, GivesAnOrderThatFits) {
  EXPECT_TRUE(CheckHistory(Counter(), {}));
  const auto result = CheckHistory(Counter(), {{0, 0, 2, 1, 3}, {1, 1, 3, 2, 2}});
  EXPECT_THAT(result.order, ElementsAre(1, 0));
  EXPECT_EQ(result.report, "The history is linearizable.\n");
}

TEST(History, ExplainsWhyNoneFits) {
  const auto result = CheckHistory(Counter(), {{0, 0, 3, 1, 1}, {1, 1, 2, 1, 1}, {1, 4, 5, 1, 2}});
  EXPECT_EQ(result.verdict, HistoryVerdict::kIllegal);
  EXPECT_EQ(result.report, R"(The history is not linearizable.
2 of the 3 calls, by time:
    thread 0 | thread 1
    0: 1     |
             | 1: 1
             | 2: -> 1
    3: -> 1  |
The longest legal order:
    thread 1: 1 -> 1
It leaves the state 1, and no call can come next:
    thread 0: 1 -> 1: the model returns 2
    thread 1: 1 -> 2: it began after 1 -> 1 ended on thread 0
)");
}

TEST(History, IgnoresRealTimeForSequentialConsistency) {
  const History<Counter> stale_read = {{0, 0, 1, 5, 5}, {1, 2, 3, 0, 0}};
  EXPECT_FALSE(CheckHistory(Counter(), stale_read));
  EXPECT_TRUE(CheckHistory(Counter(), stale_read, {.consistency = Consistency::kSequential}));
}

TEST(History, PlacesACallWithNoResponseLateOrNever) {
  const RecordedCall<Counter> lost = {.thread = 0, .start = 2, .input = 5};
  EXPECT_THAT(CheckHistory(Counter(), {lost, {0, 3, 4, 0, 0}}).order, ElementsAre(1));
  EXPECT_THAT(CheckHistory(Counter(), {lost, {0, 3, 4, 0, 0}, {0, 5, 6, 0, 5}}).order,
              ElementsAre(1, 0, 2));
  EXPECT_FALSE(CheckHistory(Counter(), {lost, {1, 0, 1, 0, 5}}));
}

TEST(History, ChecksKeysApartAndMergesTheirOrders) {
  History<Counters> history = {{0, 4, 5, 'a', 12}, {0, 2, 3, 'b', 11}, {0, 0, 1, 'a', 11}};
  EXPECT_THAT(CheckHistory(Counters{10}, history).order, ElementsAre(2, 1, 0));
  EXPECT_EQ(CheckHistory(Counters{10}, history, {.consistency = Consistency::kSequential}).verdict,
            HistoryVerdict::kInvalid);
  history[1].output = 12;
  EXPECT_THAT(CheckHistory(Counters{10}, history).report, HasSubstr("not linearizable at key 'b'"));
}

TEST(History, FindsAFaultBehindAHardKey) {
  History<Counters> history;
  for (uint64_t thread = 0; thread < 40; ++thread) history.push_back({thread, 0, kNoResponse, 'a'});
  history.push_back({40, 1, 2, 'a', -1});
  history.push_back({40, 3, 4, 'b', -1});
  EXPECT_THAT(CheckHistory(Counters(), history).report, HasSubstr("not linearizable at key 'b'"));
}

TEST(History, VisitsEachSetOfCallsOnce) {
  const auto result = CheckHistory(Counter(), Hopeless(12));
  EXPECT_EQ(result.verdict, HistoryVerdict::kIllegal);
  EXPECT_EQ(result.steps, 12 * 2048 + 1U);
}

TEST(History, FindsAnImpossibleReadBehindManyCallsWithNoResponse) {
  struct Register {
    using State = int;
    using Input = int;  // A value to write, or 0 to read.
    using Output = int;
    static int Step(int& held, int value) { return value == 0 ? held : held = value; }
  };
  History<Register> history;
  for (int i = 1; i <= 60; ++i)
    history.push_back({.thread = history.size(), .start = 0, .input = 1 + i % 3});
  for (uint64_t time = 1; time < 20; time += 2) history.push_back({100, time, time + 1, 0, 1});
  EXPECT_TRUE(CheckHistory(Register(), history));
  history.push_back({100, 30, 31, 0, 9});
  const auto result = CheckHistory(Register(), history);
  EXPECT_EQ(result.verdict, HistoryVerdict::kIllegal);
  EXPECT_THAT(result.report, HasSubstr("thread 100: 0 -> 9"));
}

TEST(History, IsUnknownOnceTheBudgetIsSpent) {
  const auto out_of_steps = CheckHistory(Counter(), Hopeless(70), {.max_steps = 1000});
  EXPECT_EQ(out_of_steps.verdict, HistoryVerdict::kUnknown);
  EXPECT_THAT(out_of_steps.report, HasSubstr("max_steps = 1000"));
  const auto out_of_memory = CheckHistory(Counter(), Hopeless(70), {.max_bytes = 100'000});
  EXPECT_EQ(out_of_memory.verdict, HistoryVerdict::kUnknown);
  EXPECT_THAT(out_of_memory.report, HasSubstr("max_bytes = 100000"));
}

TEST(History, TakesLongHistoriesOfShortLivedThreads) {
  History<Counter> history;
  for (int i = 0; i < 200'000; ++i) {
    const auto time = static_cast<uint64_t>(i);
    history.push_back({time, time, time + 2, 1, (i ^ 1) + 1});
  }
  EXPECT_EQ(CheckHistory(Counter(), history).order.size(), history.size());
}

TEST(History, RefusesImpossibleTimes) {
  EXPECT_EQ(CheckHistory(Counter(), {{0, 5, 4}}).report,
            "The history cannot be checked: call 0 ends at 4, before its start at 5.\n");
  EXPECT_EQ(CheckHistory(Counter(), {{7, 2, 6}, {7, 0, 3}}).report,
            "The history cannot be checked: thread 7 starts call 0 at 2, before its call 1 ends at "
            "3.\n");
}

class Unhashable {
 public:
  explicit Unhashable(int value) : value_(value) {}
  bool operator==(const Unhashable&) const = default;

 private:
  int value_;
};

struct Composite {
  std::map<std::string, std::optional<int>> names;
  std::unordered_set<int> numbers;
  std::variant<int, std::vector<bool>> either;
  bool operator==(const Composite&) const = default;
};

TEST(StateTable, NumbersEqualStatesAlike) {
  internal::StateTable<Composite> table({});
  const internal::StateId id = table.Intern({{{"a", 1}}, {1, 2, 3}, std::vector{true}});
  EXPECT_EQ(table.Intern({{{"a", 1}}, {3, 2, 1}, std::vector{true}}), id);
  EXPECT_NE(table.Intern({{{"a", 2}}, {3, 2, 1}, std::vector{true}}), id);
  EXPECT_EQ(table.Intern({}), 0U);
}

TEST(StateTable, KeepsApartStatesWithOneHash) {
  internal::StateTable<Unhashable> table(Unhashable(0));
  for (int i = 0; i < 1000; ++i) EXPECT_EQ(table[table.Intern(Unhashable(i))], Unhashable(i));
  EXPECT_EQ(table.Intern(Unhashable(990)), 990U);
}

}  // namespace
}  // namespace confute

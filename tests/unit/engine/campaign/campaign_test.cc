#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/campaign/failure_record.h"
#include "engine/campaign/schedule.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

TEST(Totals, OpenAsTheyWereStored) {
  const std::string text = "confute-totals-1\n9000 2500 100 7 31 5\n10 3\n2500 31\n";
  const Totals totals = ParseTotals(text, "totals");
  EXPECT_EQ(totals.SinceLastGain(), std::chrono::milliseconds(6500));
  EXPECT_EQ(totals.counts.rejected, 7U);
  EXPECT_EQ(SerializeTotals(totals), text);
  for (const char* damaged :
       {"", "confute-totals-2\n0 0 0 0 0 0\n", "confute-totals-1\n0 0 0 0 0 0\n1",
        "confute-totals-1\n-1 0 0 0 0 0\n"})
    EXPECT_THROW(ParseTotals(damaged, "totals"), Error) << damaged;
}

TEST(Totals, KeepAShortHistoryThatEndsAtTheLastGain) {
  Totals totals;
  for (uint64_t edges = 1; edges <= 5000; ++edges) {
    totals.Advance(seconds(1), {.edges = edges});
    ASSERT_EQ(totals.history.back().edges, edges);
  }
  EXPECT_LE(totals.history.size(), 1000U);
}

TEST(FailureRecord, OpensAsItWasStored) {
  const std::string text =
      "confute-failure-1\n\"P/crash-1\"\n\"signal\" \"id\" \"a.c:3\"\n\"two\n\\\"lines\\\"\"\n2 4 "
      "1 16\n\"f(int)\" \"/a b/a.c\" 3\n";
  const FailureRecord record = ParseRecord(text).value_or(FailureRecord());
  EXPECT_EQ(record.failure.kind, FailureKind::kSignal);
  EXPECT_EQ(record.failure.message, "two\n\"lines\"");
  EXPECT_EQ(record.failure.access.type, BadAccess::Type::kWrite);
  EXPECT_EQ(SerializeRecord(record), text);
  EXPECT_FALSE(ParseRecord(text.substr(0, 40)).has_value());
}

TEST(ChooseNext, GivesMostTimeToThePropertyThatGainsAndSomeToAll) {
  std::vector<Totals> totals(3);
  for (int turn = 0; turn < 600; ++turn) {
    std::vector<Contender> contenders;
    contenders.reserve(totals.size());
    for (const Totals& each : totals) contenders.push_back({&each, each.time > Duration(), 0});
    const size_t next = ChooseNext(contenders, seconds(1));
    totals[next].Advance(seconds(1), {.edges = next == 1 ? totals[next].counts.edges + 1 : 1});
  }
  EXPECT_GT(totals[1].time, seconds(450));
  EXPECT_GT(totals[0].time, seconds(30));
  EXPECT_GT(totals[2].time, seconds(30));
}

}  // namespace
}  // namespace confute::internal

#include "tests/history/known_histories.h"

#include <gtest/gtest.h>

namespace confute::known {
namespace {

TEST(KnownHistories, HaveTheirKnownVerdicts) {
  if (!std::filesystem::exists(KnownHistoriesFolder())) {
    GTEST_SKIP() << "there is no " << KnownHistoriesFolder() << "; set CONFUTE_HISTORIES";
  }
  const std::vector<KnownHistory> histories = ListKnownHistories();
  EXPECT_EQ(histories.size(), 108U);
  for (const KnownHistory& history : histories) {
    const CheckedHistory checked = CheckKnownHistory(history);
    EXPECT_EQ(checked.result.verdict, history.verdict) << history.name << ": " << checked.result;
    EXPECT_TRUE(!checked.result || checked.is_order_sound) << history.name;
  }
}

}  // namespace
}  // namespace confute::known

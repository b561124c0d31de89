#include "engine/mutate/entry_schedule.h"

#include <gmock/gmock.h>

#include <map>
#include <vector>

#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

class Schedule : public testing::Test {
 protected:
  void Offer(uint64_t name, uint32_t cost, const std::vector<uint8_t>& counters) {
    const CaseCache::Position position = cache_->Add(name, {});
    cache_->RaiseCost(position, cost);
    schedule_.Offer(*cache_, position, name, /*size=*/1, counters);
  }
  std::map<uint64_t, int> CountPicks(int picks) {
    std::map<uint64_t, int> counts;
    while (picks-- > 0) ++counts[schedule_.Pick(*cache_, random_)->hash];
    return counts;
  }

  Mapping<CaseCache> cache_;
  EntrySchedule schedule_;
  Random random_{1};
};

TEST_F(Schedule, KeepsTheCheapestEntryForEachEdge) {
  Offer(1, 100, {1, 1, 0});
  Offer(2, 200, {9, 9, 0});
  Offer(3, 300, {1, 0, 1});
  EXPECT_THAT(CountPicks(100), testing::ElementsAre(testing::Key(1), testing::Key(3)));
  Offer(4, 50, {1, 1, 0});
  EXPECT_THAT(CountPicks(100), testing::ElementsAre(testing::Key(3), testing::Key(4)));
}

TEST_F(Schedule, FavoursCheapEntriesAndNewOnes) {
  Offer(1, 100, {1, 0, 0});
  Offer(2, 1000, {0, 1, 0});
  std::map<uint64_t, int> picks = CountPicks(1000);
  EXPECT_GT(picks[1], 3 * picks[2]);
  EXPECT_TRUE(schedule_.HasNewEdge(std::vector<uint8_t>{0, 0, 1}));
  Offer(3, 100, {0, 0, 1});
  EXPECT_FALSE(schedule_.HasNewEdge(std::vector<uint8_t>{1, 1, 1}));
  EXPECT_GT(CountPicks(100)[3], 60);
}

}  // namespace
}  // namespace confute::internal

// Every problem of the shrinking challenge reaches its minimum. The benchmark runs more seeds.

#include "tests/quality/challenge.h"

#include <gtest/gtest.h>

#include "tests/quality/laboratory.h"

namespace confute::testing {
namespace {

class Challenge : public ::testing::TestWithParam<Problem> {};

TEST_P(Challenge, ReachesTheMinimum) {
  Laboratory laboratory(GetParam().property);
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_EQ(laboratory.Minimum(seed, Start::kRandom), GetParam().minimum) << "seed " << seed;
    EXPECT_EQ(laboratory.Minimum(seed, Start::kLarge), GetParam().minimum) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(All, Challenge, ::testing::ValuesIn(kChallenge),
                         [](const auto& info) { return std::string(info.param.property); });

}  // namespace
}  // namespace confute::testing

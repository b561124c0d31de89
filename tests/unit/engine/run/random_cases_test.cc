#include "engine/run/random_cases.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace confute::internal {
namespace {

TEST(RejectionLimit, EachPassAllowsMoreRejections) {
  constexpr RejectionLimit kLimit = {.initial = 2000, .per_pass = 100};
  EXPECT_FALSE(kLimit.IsReached(0, 1999));
  EXPECT_TRUE(kLimit.IsReached(0, 2000));
  EXPECT_FALSE(kLimit.IsReached(3, 2299));
  EXPECT_TRUE(kLimit.IsReached(3, 2300));
}

TEST(RejectionLimit, ByDefaultOnePassLiftsIt) {
  constexpr RejectionLimit kLimit = {.initial = 10};
  EXPECT_TRUE(kLimit.IsReached(0, 10));
  EXPECT_FALSE(kLimit.IsReached(1, UINT64_MAX - 1));
}

}  // namespace
}  // namespace confute::internal

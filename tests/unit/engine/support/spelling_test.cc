#include "engine/support/spelling.h"

#include <gtest/gtest.h>

namespace confute::internal {
namespace {

constexpr std::string_view kKnownNames[] = {"hunt", "show", "shrink", "shrink_time", "property"};

TEST(NearestName, ForgivesASlipOrTwo) {
  EXPECT_EQ(NearestName("hnut", kKnownNames), "hunt");
  EXPECT_EQ(NearestName("HUNT", kKnownNames), "hunt");
  EXPECT_EQ(NearestName("shrnk", kKnownNames), "shrink");
  EXPECT_EQ(NearestName("shrink-time", kKnownNames), "shrink_time");
  EXPECT_EQ(NearestName("properties", kKnownNames), "property");
}

TEST(NearestName, LeavesOtherNamesAlone) {
  EXPECT_EQ(NearestName("host", kKnownNames), "");
  EXPECT_EQ(NearestName("", kKnownNames), "");
  EXPECT_EQ(NearestName("hunt", {}), "");
}

}  // namespace
}  // namespace confute::internal

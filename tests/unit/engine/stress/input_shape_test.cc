#include "engine/stress/input_shape.h"

#include <gtest/gtest.h>

namespace confute::internal {
namespace {

TEST(KeepsShape, AListKeepsItsCount) {
  constexpr std::string_view kList = "5 9\n4 8 15 16 23\n";
  EXPECT_TRUE(KeepsShape(kList, "2 1\n8 1\n"));
  EXPECT_FALSE(KeepsShape(kList, "5 9\n4 8\n"));
  EXPECT_FALSE(KeepsShape(kList, "2\n8 1\n"));
  EXPECT_FALSE(KeepsShape(kList, "2 1\n"));
  EXPECT_FALSE(KeepsShape(kList, "2 1\n8 1"));
}

TEST(KeepsShape, LinesKeepTheirCountAndWidth) {
  constexpr std::string_view kEdges = "9 6\n1 7\n2 3\n3 4\n4 5\n5 6\n6 7\n";
  EXPECT_TRUE(KeepsShape(kEdges, "9 1\n1 7\n"));
  EXPECT_FALSE(KeepsShape(kEdges, "9 6\n1 7\n"));
  EXPECT_FALSE(KeepsShape(kEdges, "9 2\n1 7\n2\n"));
}

TEST(KeepsShape, AStringKeepsItsLengthAndLetters) {
  EXPECT_TRUE(KeepsShape("6\nabcabc\n", "2\nca\n"));
  EXPECT_TRUE(KeepsShape("6\nabcabc\n", "1\nc\n"));
  EXPECT_FALSE(KeepsShape("6\nabcabc\n", "6\nca\n"));
  EXPECT_FALSE(KeepsShape("6\nabcabc\n", "2\nxa\n"));
}

TEST(KeepsShape, ZeroIsAllowedOnlyIfTheOriginalHasOne) {
  EXPECT_FALSE(KeepsShape("17 23\n", "0 1\n"));
  EXPECT_FALSE(KeepsShape("17 23\n", "07 1\n"));
  EXPECT_TRUE(KeepsShape("17 0\n", "0 1\n"));
}

}  // namespace
}  // namespace confute::internal

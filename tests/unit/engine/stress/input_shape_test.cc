#include "engine/stress/input_shape.h"

#include <gtest/gtest.h>

namespace confute::internal {
namespace {

TEST(KeepsLayout, AListKeepsItsCount) {
  constexpr std::string_view kList = "5 9\n4 8 15 16 23\n";
  EXPECT_TRUE(KeepsLayout(kList, "2 1\n8 1\n"));
  EXPECT_FALSE(KeepsLayout(kList, "5 9\n4 8\n"));
  EXPECT_FALSE(KeepsLayout(kList, "2\n8 1\n"));
  EXPECT_FALSE(KeepsLayout(kList, "2 1\n"));
  EXPECT_FALSE(KeepsLayout(kList, "2 1\n8 1"));
}

TEST(KeepsLayout, LinesKeepTheirCountAndWidth) {
  constexpr std::string_view kEdges = "9 6\n1 7\n2 3\n3 4\n4 5\n5 6\n6 7\n";
  EXPECT_TRUE(KeepsLayout(kEdges, "9 1\n1 7\n"));
  EXPECT_FALSE(KeepsLayout(kEdges, "9 6\n1 7\n"));
  EXPECT_FALSE(KeepsLayout(kEdges, "9 2\n1 7\n2\n"));
}

TEST(KeepsLayout, AStringKeepsItsLength) {
  EXPECT_TRUE(KeepsLayout("6\nabcabc\n", "2\nca\n"));
  EXPECT_TRUE(KeepsLayout("6\nabcabc\n", "1\nc\n"));
  EXPECT_FALSE(KeepsLayout("6\nabcabc\n", "6\nca\n"));
}

TEST(KeepsLayout, ACountMayComeLater) {
  constexpr std::string_view kQueries = "5\n4 8 15 16 23\n3\n1 2\n2 5\n4 4\n";
  EXPECT_TRUE(KeepsLayout(kQueries, "1\n8\n1\n1 1\n"));
  EXPECT_FALSE(KeepsLayout(kQueries, "1\n8\n1\n1 1\n1 1\n1 1\n"));
  EXPECT_FALSE(KeepsLayout(kQueries, "1 8 1 1 1\n"));
}

TEST(KeepsLayout, KnowsTreesAndMatrices) {
  EXPECT_TRUE(KeepsLayout("4\n1 2\n1 3\n3 4\n", "2\n1 2\n"));
  EXPECT_FALSE(KeepsLayout("4\n1 2\n1 3\n3 4\n", "1\n1 2\n"));
  EXPECT_TRUE(KeepsLayout("2 3\n#.#\n..#\n", "1 2\n.#\n"));
  EXPECT_FALSE(KeepsLayout("2 3\n#.#\n..#\n", "2 2\n.#\n..#\n"));
}

TEST(KeepsKindsOfWords, AllowsNoNewLettersAndNoNewZero) {
  EXPECT_TRUE(KeepsKindsOfWords("17 abc\n", "1 ca\n"));
  EXPECT_FALSE(KeepsKindsOfWords("17 abc\n", "1 xa\n"));
  EXPECT_FALSE(KeepsKindsOfWords("17 23\n", "0 1\n"));
  EXPECT_FALSE(KeepsKindsOfWords("17 23\n", "07 1\n"));
  EXPECT_TRUE(KeepsKindsOfWords("17 0\n", "0 1\n"));
}

}  // namespace
}  // namespace confute::internal

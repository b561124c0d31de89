// Each pass for recipes, grids and graphs, run alone.
//
// A collection is `0([elements])`, or a recipe: `1(size key pattern bits [gaps] [outliers])`. The
// patterns here are 0 for the least values, 1 for the greatest and 3 for ascending ones.

#include <confute/gen/arrays.h>
#include <confute/gen/graphs.h>
#include <confute/gen/many.h>

#include "engine/features/large/large.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

// With the default sizes, an ascending recipe gives 0, 1, 2 and so on.
Numbers DrawCollection(Source& s, const gen::ManyOptions& sizes = {.max_size = 10'000}) {
  return s.Draw(gen::Many(gen::Integers(0, 9999), sizes));
}

TEST_PASS(TryTinyRecipes, FindsAShortList, "1(5000 0 1 64 [] [])", "0([9999, 9999, 9999])") {
  CONFUTE_CHECK(DrawCollection(s).size() < 3);
}

TEST_PASS(DeleteItemsWithRecipes, LeavesOtherListsAlone, "[1(5000 0 1 64 [] []), 0([7])] [1, 2]",
          "[0([7])] [1, 2]") {
  bool has_seven = false;
  for (Loop loop(s, "rows"); loop.Next();) has_seven |= Contains(DrawCollection(s), 7);
  DrawNumbers(s);
  CONFUTE_CHECK(!has_seven);
}

TEST_PASS(ShrinkRecipes, NarrowsToTheElementThatMatters, "1(1024 0 3 64 [] [])",
          "0([" + Series(64, 640, 1) + "])") {
  CONFUTE_CHECK(!Contains(DrawCollection(s), 700));
}

TEST_PASS(StrengthenRecipes, TradesSizeForGreaterValues, "1(1600 0 3 64 [] [])",
          "1(1500 0 1 64 [] [])") {
  CONFUTE_CHECK(Sum(DrawCollection(s)) < 1'000'000);
}

// Whether two arrays of one drawn size have their greatest value at the same position.
bool PeakTogether(Source& s, int min_size) {
  const int size = s.Draw(gen::Sizes(min_size, 10'000));
  const Numbers first = DrawCollection(s, {size, size});
  const Numbers second = DrawCollection(s, {size, size});
  for (int i = 0; i < size; ++i) {
    if (first[i] == 9999 && second[i] == 9999) return true;
  }
  return false;
}

// Each recipe has an outlier at position 200. The first 128 positions become a gap.
TEST_PASS(NarrowAxes, GivesParallelRecipesTheSameGap,
          "256 1(256 0 0 64 [] [200 1]) 1(256 0 0 64 [] [200 1])",
          "128 1(128 0 0 64 [0 128] [200 1]) 1(128 0 0 64 [0 128] [200 1])") {
  CONFUTE_CHECK(!PeakTogether(s, /*min_size=*/100));
}

TEST_PASS(DeleteAlongAxes, FromParallelLists, "4 0([1, 2, 9999, 4]) 0([5, 6, 9999, 8])",
          "1 0([9999]) 0([9999])") {
  CONFUTE_CHECK(!PeakTogether(s, /*min_size=*/1));
}

TEST_PASS(DeleteAlongAxes, FromAGrid, "(2 3 0([1, 2, 3, 4, 77, 6]))", "(1 1 0([77]))") {
  for (const Numbers& row : s.Draw(gen::Grids(gen::Integers(0, 99), {1, 9, 1, 9})))
    CONFUTE_CHECK(!Contains(row, 77));
}

// A graph is `(shape vertices side tree edges labels order)`, and an edge is `u v weight`.
TEST_PASS(ShrinkGraphs, ToTheEdgeThatMatters, "(0 5 0 0([]) 0([0 1 10, 1 3 77, 3 4 20]) 0 0)",
          "(0 2 0 0([]) 0([1 0 77]) 0 0)") {
  const Graph graph = s.Draw(gen::Graphs({.weights = {{0, 99}}, .directed = true}));
  for (const Edge& edge : graph.edges) CONFUTE_CHECK(edge.w != 77);
}

}  // namespace
}  // namespace confute::internal::pass_test

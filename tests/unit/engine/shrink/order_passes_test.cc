// Each pass that moves parts of a case, run alone.

#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

TEST_PASS(MergeLists, IntoTheLast, "[[1, 2], [3], [4]]", "[[1, 2, 3, 4]]") {
  int sum = 0;
  for (Loop loop(s, "rows"); loop.Next();) sum += Sum(DrawNumbers(s));
  CONFUTE_CHECK(sum != 10);
}

TEST_PASS(SortSiblings, OfAList, "[30, 10, 20]", "[10, 20, 30]") {
  CONFUTE_CHECK(Sum(DrawNumbers(s)) != 60);
}

TEST_PASS(SwapSubtrees, PutsTheSimplerFirst, R"([9, 9] "" [2])", R"([2] "" [9, 9])") {
  const int first = Sum(DrawNumbers(s));
  DrawText(s);
  CONFUTE_CHECK(first + Sum(DrawNumbers(s)) != 20);
}

}  // namespace
}  // namespace confute::internal::pass_test

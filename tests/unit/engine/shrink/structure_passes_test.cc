// Each pass that replaces a span with something simpler, run alone.

#include <algorithm>

#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

// A tree is 0 and a leaf, or 1 and two trees.
int DrawLargestLeaf(Source& s) {
  if (DrawNumber(s, 0, 1) == 0) return DrawNumber(s);
  const int left = s.Draw(DrawLargestLeaf);
  return std::max(left, s.Draw(DrawLargestLeaf));
}

TEST_PASS(HoistSubtrees, ToTheLeafThatMatters, "(1 (1 (0 5) (0 77)) (0 9))", "(0 77)") {
  CONFUTE_CHECK(s.Draw(DrawLargestLeaf) != 77);
}

TEST_PASS(SimplifySpans, ThatDoNotMatter, "(1 (0 5) (0 9)) [1, 2, 3, 4] 7",
          "(0 0) [0, 0, 0, 0] 7") {
  s.Draw(DrawLargestLeaf);
  DrawNumbers(s);
  CONFUTE_CHECK(DrawNumber(s) != 7);
}

TEST_PASS(ChangeAlternatives, ToAnEarlierOne, "2(25)", "1(19)") {
  const auto numbers =
      gen::OneOf(gen::Integers(0, 9), gen::Integers(10, 19), gen::Integers(20, 29));
  CONFUTE_CHECK(s.Draw(numbers) < 10);
}

TEST_PASS(ShrinkTwins, KeepsThemEqual, "[1, 7, 2] [1, 7, 2]", "[7] [7]") {
  const Numbers first = DrawNumbers(s);
  CONFUTE_CHECK(DrawNumbers(s) != first || !Contains(first, 7));
}

}  // namespace
}  // namespace confute::internal::pass_test

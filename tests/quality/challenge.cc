// The challenge's problems, with their generators written as a user would write them.

#include <confute/confute.h>

#include <climits>
#include <cstdlib>
#include <vector>

#include "tests/quality/challenge_subjects.h"

namespace confute::testing {

CONFUTE_PROPERTY(Reverse, (const std::vector<int>& items)) { CONFUTE_CHECK(IsPalindrome(items)); }

CONFUTE_PROPERTY(Distinct, (const std::vector<int>& items)) {
  CONFUTE_CHECK(CountDistinct({items}) < 3);
}

CONFUTE_PROPERTY(LargeUnion, (const std::vector<std::vector<int>>& lists)) {
  CONFUTE_CHECK(CountDistinct(lists) < 5);
}

CONFUTE_PROPERTY(NestedLists, (const std::vector<std::vector<int>>& lists)) {
  CONFUTE_CHECK(TotalLength(lists) <= 10);
}

static std::vector<int> CountedLists(Source& s) {
  const size_t count = s.Draw("count", gen::Integers(1, 100));
  return s.Draw("items",
                gen::Vectors(gen::Integers(0, 1000), {.min_size = count, .max_size = count}));
}

CONFUTE_PROPERTY(LengthList, (const std::vector<int>& items), With<"items">(CountedLists)) {
  CONFUTE_CHECK(*std::max_element(items.begin(), items.end()) < 900);
}

using Shorts = std::vector<int16_t>;

static auto SmallSums() {
  return gen::Filter(gen::Vectors(gen::Any<int16_t>(), {.max_size = 10}),
                     [](const Shorts& items) { return WrappingSum(items) < 256; });
}

CONFUTE_PROPERTY(Bound5,
                 (const Shorts& a, const Shorts& b, const Shorts& c, const Shorts& d,
                  const Shorts& e),
                 With<"a">(SmallSums()), With<"b">(SmallSums()), With<"c">(SmallSums()),
                 With<"d">(SmallSums()), With<"e">(SmallSums())) {
  CONFUTE_CHECK(WrappingSum({WrappingSum(a), WrappingSum(b), WrappingSum(c), WrappingSum(d),
                             WrappingSum(e)}) < 5 * 256);
}

static Expression Expressions(Source& s) {
  const auto literals = [](Source& source) {
    return Expression{0, source.Draw(gen::Any<int>()), {}};
  };
  const auto operations = [](char operation) {
    return [operation](Source& source) {
      return Expression{
          operation, 0, {source.Draw("left", Expressions), source.Draw("right", Expressions)}};
    };
  };
  return s.Draw(gen::OneOf(literals, operations('+'), operations('/')));
}

CONFUTE_PROPERTY(Calculator, (const Expression& e), With<"e">(Expressions)) {
  CONFUTE_ASSUME(!DividesByLiteralZero(e));
  CONFUTE_CHECK(Evaluate(e).has_value());
}

CONFUTE_PROPERTY(Coupling, (const std::vector<int>& items),
                 With<"items">(gen::Vectors(gen::Integers(0, 10)))) {
  CONFUTE_ASSUME(AreAllIndices(items));
  CONFUTE_CHECK(!HasCouple(items));
}

CONFUTE_PROPERTY(Deletion, (const std::vector<int>& items, int index),
                 With<"index">(gen::Integers(0, 10))) {
  CONFUTE_ASSUME(index < std::ssize(items));
  CONFUTE_CHECK(!SurvivesRemoval(items, index));
}

static auto Positives() { return gen::Integers(1, INT_MAX); }

CONFUTE_PROPERTY(DiffZero, (int a, int b), With<"a">(Positives()), With<"b">(Positives())) {
  CONFUTE_CHECK(a < 10 || a != b);
}

CONFUTE_PROPERTY(DiffSmall, (int a, int b), With<"a">(Positives()), With<"b">(Positives())) {
  CONFUTE_CHECK(a < 10 || a == b || std::abs(a - b) > 4);
}

CONFUTE_PROPERTY(DiffOne, (int a, int b), With<"a">(Positives()), With<"b">(Positives())) {
  CONFUTE_CHECK(a < 10 || std::abs(a - b) != 1);
}

static Gen<Heap> HeapsFrom(int least_key, int budget) {
  return [=](Source& s) {
    if (budget == 0 || !s.Draw("is_node", gen::Any<bool>())) return Heap();
    const int key = s.Draw("key", gen::Integers(least_key, INT_MAX));
    Heap left = s.Draw("left", HeapsFrom(key, budget / 2));
    return MakeHeap(key, left, s.Draw("right", HeapsFrom(key, budget / 2)));
  };
}

static Heap Heaps(Source& s) {
  return s.Draw(HeapsFrom(INT_MIN, s.Draw("budget", gen::Integers(0, 20))));
}

CONFUTE_PROPERTY(BinHeap, (const Heap& heap), With<"heap">(Heaps)) {
  CONFUTE_CHECK(WalksInOrder(heap));
}

}  // namespace confute::testing

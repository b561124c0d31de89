#include "engine/choice/case_enumerator.h"

#include <confute/confute.h>
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <set>

#include "engine/choice/size.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

template <class T>
struct Enumeration {
  std::vector<T> values;
  std::vector<Case> cases;
  bool is_whole = false;

  size_t CountDistinct() const { return std::set(values.begin(), values.end()).size(); }
  bool IsInSizeOrder() const {
    return std::is_sorted(cases.begin(), cases.end(), [](const Case& a, const Case& b) {
      return std::is_lt(CompareSize(a, b));
    });
  }
};

template <class G>
Enumeration<ValueOf<G>> Enumerate(const G& generator, size_t limit = 3000) {
  const Mapping<CaseEnumerator> enumerator;
  Enumeration<ValueOf<G>> all;
  for (size_t i = 0; i < limit && enumerator->Advance(); ++i) {
    EnumeratingSupplier supplier(*enumerator);
    auto drawn = DrawFrom(generator, supplier);
    if (drawn.verdict != Verdict::kPassed) continue;
    all.values.push_back(*drawn.value);
    all.cases.push_back(drawn.choices);
  }
  all.is_whole = !enumerator->HasNext() && enumerator->gap() == CaseEnumerator::Gap::kNone;
  return all;
}

template <class G>
void ExpectEachOnceInSizeOrder(const G& generator, size_t count) {
  const auto all = Enumerate(generator);
  EXPECT_TRUE(all.is_whole);
  EXPECT_EQ(all.values.size(), count);
  EXPECT_EQ(all.CountDistinct(), count);
  EXPECT_TRUE(all.IsInSizeOrder());
}

TEST(CaseEnumerator, VisitsEachCaseOnceInSizeOrder) {
  ExpectEachOnceInSizeOrder(gen::Integers(-300, 700), 1001);
  ExpectEachOnceInSizeOrder(gen::Vectors(gen::Integers(-1, 1), {.min_size = 1, .max_size = 4}),
                            3 + 9 + 27 + 81);
  ExpectEachOnceInSizeOrder(gen::Text({.max_size = 3, .alphabet = "a0"}), 1 + 2 + 4 + 8);
  ExpectEachOnceInSizeOrder(gen::Filter(gen::Integers(0, 9), [](int x) { return x % 2 == 1; }), 5);
  ExpectEachOnceInSizeOrder(
      [](Source& s) {
        const int lo = s.Draw(gen::Integers(0, 9));
        return 10 * lo + s.Draw(gen::Integers(lo, 9));
      },
      55);
}

TEST(CaseEnumerator, MovesEveryWideNumberEarly) {
  const auto all = Enumerate(gen::Any<std::pair<int, int>>(), 200);
  EXPECT_FALSE(all.is_whole);
  EXPECT_THAT(all.values, testing::Contains(std::pair(3, -3)));
}

TEST(CaseEnumerator, VisitsEveryFloatOfANarrowRange) {
  const float tiny = std::numeric_limits<float>::denorm_min();
  const auto around_zero = Enumerate(gen::Floats(-5 * tiny, 20 * tiny));
  EXPECT_TRUE(around_zero.is_whole);
  EXPECT_EQ(around_zero.values.size(), 5 + 2 + 20);
  EXPECT_EQ(around_zero.CountDistinct(), 5 + 1 + 20);  // The two zeros are equal.
  EXPECT_EQ(Enumerate(gen::Floats(1.0, 1 + 0x1p-52 * 99)).CountDistinct(), 100);
}

TEST(CaseEnumerator, StartsWideFloatsWithRoundAndExtremeOnes) {
  const std::vector<double> values = Enumerate(gen::Any<double>(), 40).values;
  EXPECT_THAT(values, testing::IsSupersetOf({0.0, 1.0, -0.5, HUGE_VAL}));
  EXPECT_THAT(values, testing::Contains(testing::IsNan()));
}

TEST(CaseEnumerator, GoesOnToThePayloadsOfNans) {
  EXPECT_EQ(Enumerate(gen::Floats(1.0F, 1.0F, {.allow_nan = true}), 100).values.size(), 100);
}

std::string Brackets(Source& s) {
  const auto pair = [](Source& inner) {
    const std::string left = inner.Draw(&Brackets);
    return "(" + left + inner.Draw(&Brackets) + ")";
  };
  return s.Draw(gen::OneOf(pair, gen::Just(std::string("x"))));
}

TEST(CaseEnumerator, CopesWithAFirstAlternativeThatRecurses) {
  const auto all = Enumerate(&Brackets, 200);
  EXPECT_EQ(all.CountDistinct(), 200);
  EXPECT_THAT(all.values, testing::IsSupersetOf({"x", "(xx)", "(x(xx))", "((xx)x)"}));
}

TEST(CaseEnumerator, EndsALongLoopEarlyBeforeItEndsItLate) {
  const auto misses = [](Source& s) {
    int count = 0;
    while (count < 5000 && !s.Draw(gen::Any<bool>())) ++count;
    return count;
  };
  EXPECT_THAT(Enumerate(misses, 4).values, testing::ElementsAre(5000, 0, 1, 2));
}

TEST(CaseEnumerator, ClaimsNothingIfDrawsDependOnOutsideState) {
  int calls = 0;
  const auto shifting = [&](Source& s) { return s.Draw(gen::Integers(0, ++calls < 3 ? 5 : 1)); };
  EXPECT_FALSE(Enumerate(shifting).is_whole);
}

}  // namespace
}  // namespace confute::internal

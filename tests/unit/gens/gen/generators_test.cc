#include <confute/confute.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <memory>
#include <set>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

constexpr uint64_t kSamples = 600;

// The distinct values that a generator makes from random bytes and seeds, printed and in order.
template <class G>
std::string Reach(const G& generator) {
  std::set<ValueOf<G>> values;
  for (uint64_t number = 0; number < kSamples; ++number) {
    const auto drawn = Sample(generator, number);
    if (drawn.verdict == Verdict::kPassed) values.insert(drawn.value.value());
  }
  return Printed(values);
}

template <class G, class T = ValueOf<G>>
void ExpectExtremes(const G& generator, T lo, T hi) {
  std::vector<T> values;
  for (uint64_t number = 0; number < kSamples; ++number) {
    values.push_back(Sample(generator, number).value.value());
    ASSERT_TRUE(lo <= values.back() && values.back() <= hi) << Printed(values.back());
  }
  EXPECT_GT(std::count(values.begin(), values.end(), lo), 0) << Printed(lo);
  EXPECT_GT(std::count(values.begin(), values.end(), hi), 0) << Printed(hi);
}

template <class G>
Gen<size_t> SizeOf(const G& generator) {
  return gen::Map(generator, [](const auto& value) { return value.size(); });
}

TEST(Integers, ReachEveryValueOfASmallRange) {
  EXPECT_EQ(Reach(gen::Integers(-2, 2)), "{-2, -1, 0, 1, 2}");
  EXPECT_EQ(Reach(gen::Integers(0, 0)), "{0}");
  EXPECT_EQ(Reach(gen::Integers('a', 'c')), "{'a', 'b', 'c'}");
}

TEST(Integers, ReachButNeverPassExtremeBounds) {
  using Bounds = std::pair<int64_t, int64_t>;
  for (const auto& [lo, hi] : {Bounds{INT_MIN, 0},
                               {INT64_MIN, INT64_MAX},
                               {INT64_MIN, INT64_MIN},
                               {INT64_MIN, -1},
                               {1, INT64_MAX},
                               {-1, 128},
                               {255, 256}}) {
    ExpectExtremes(gen::Integers(lo, hi), lo, hi);
  }
  ExpectExtremes(gen::Integers(INT_MIN, 0), INT_MIN, 0);
  ExpectExtremes(gen::Integers<uint64_t>(0, UINT64_MAX), uint64_t{0}, UINT64_MAX);
  ExpectExtremes(gen::Integers(UINT64_MAX - 1, UINT64_MAX), UINT64_MAX - 1, UINT64_MAX);
}

TEST(Integers, StayBetweenBoundsDrawnEarlier) {
  const auto is_between = [](Source& s) {
    const int lo = s.Draw(gen::Any<int>());
    const int hi = s.Draw(gen::Integers(lo, INT_MAX));
    const int x = s.Draw(gen::Integers(lo, hi));
    return int{lo <= x && x <= hi};
  };
  EXPECT_EQ(Reach(is_between), "{1}");
}

TEST(Floats, ReachButNeverPassTheirBounds) {
  using Bounds = std::pair<double, double>;
  for (const auto& [lo, hi] : {Bounds{1.1, 1.6},
                               {-1, 1},
                               {2, 2},
                               {0, 5e-324},
                               {0.0, -0.0},
                               {-INFINITY, INFINITY},
                               {-1e308, 1e308}}) {
    ExpectExtremes(gen::Floats(lo, hi), lo, hi);
  }
  ExpectExtremes(gen::Floats(-0.1F, 0.1F), -0.1F, 0.1F);
  ExpectExtremes(gen::Floats(0.5L, 8.0L), 0.5L, 8.0L);
}

TEST(Floats, BetweenTheTwoZerosTheSimplestIsPositive) {
  EXPECT_EQ(Printed(FromBytes(gen::Floats(-0.0, 0.0), "").value), "0.0");
}

TEST(Text, KeepsToItsAlphabetAndCountsCharacters) {
  EXPECT_EQ(Reach(gen::Text({.max_size = 2, .alphabet = "ab"})),
            R"({"", "a", "aa", "ab", "b", "ba", "bb"})");
  EXPECT_EQ(Reach(gen::Text({.min_size = 1, .max_size = 1, .alphabet = "€aéé"})),
            R"({"a", "\xc3\xa9", "\xe2\x82\xac"})");
  const auto is_ascii = [](const std::string& text) {
    return int{std::all_of(text.begin(), text.end(), [](uint8_t c) { return c < 0x80; })};
  };
  EXPECT_EQ(Reach(gen::Map(gen::Text(), is_ascii)), "{1}");
}

TEST(Sizes, AreInclusive) {
  EXPECT_EQ(Reach(SizeOf(gen::Bytes({.min_size = 2, .max_size = 4}))), "{2, 3, 4}");
  EXPECT_EQ(Reach(SizeOf(gen::Bytes({.min_size = 300, .max_size = 300}))), "{300}");
  EXPECT_EQ(Reach(SizeOf(gen::Bytes({.max_size = 0}))), "{0}");
  const auto ints = gen::Any<int>();
  EXPECT_EQ(Reach(SizeOf(gen::Vectors(ints, {.min_size = 1, .max_size = 3}))), "{1, 2, 3}");
  EXPECT_EQ(Reach(SizeOf(gen::Vectors(ints, {.max_size = 0}))), "{0}");
}

TEST(Rest, TakesWhatEarlierDrawsLeave) {
  const auto parts = [](Source& s) {
    return std::tuple{s.Draw(gen::Any<uint8_t>()), s.Draw(gen::Rest()), s.Draw(gen::Any<int>())};
  };
  EXPECT_EQ(Printed(FromBytes(parts, "\1\2\3").value), "{1, {2, 3}, 0}");
}

TEST(Combinators, ReachJustTheirValues) {
  EXPECT_EQ(Reach(gen::Just(7)), "{7}");
  EXPECT_EQ(Reach(gen::Elements({5, 3, 9})), "{3, 5, 9}");
  EXPECT_EQ(Reach(gen::Elements(std::vector<std::string>{"a", "bc"})), R"({"a", "bc"})");
  EXPECT_EQ(Reach(gen::OneOf(gen::Just(9), gen::Integers(0, 1))), "{0, 1, 9}");
  EXPECT_EQ(Reach(gen::Map(gen::Integers(0, 2), [](int x) { return 2 * x; })), "{0, 2, 4}");
  EXPECT_EQ(Reach(gen::Filter(gen::Integers(0, 5), [](int x) { return x % 2 == 1; })), "{1, 3, 5}");
}

TEST(Filter, RejectsTheCaseWhenNothingPasses) {
  const auto none = gen::Filter(gen::Any<int>(), [](int /*x*/) { return false; });
  EXPECT_EQ(FromSeed(none, 1).verdict, Verdict::kRejected);
  EXPECT_EQ(FromBytes(gen::Vectors(none), "\1").verdict, Verdict::kRejected);
}

TEST(Gen, HoldsAnyGeneratorAndAddsNoChoices) {
  Gen<int> held = gen::Integers(1, 2);
  const Gen<int> copy = held;
  held = [](Source& /*s*/) { return short{4}; };
  EXPECT_EQ(Reach(held), "{4}");
  EXPECT_EQ(Reach(copy), "{1, 2}");
  EXPECT_EQ(Hash(FromSeed(copy, 1).choices), Hash(FromSeed(gen::Integers(1, 2), 1).choices));
}

TEST(Combinators, TakeMoveOnlyValuesWithNoDefault) {
  struct Handle {
    explicit Handle(int id) : id(std::make_unique<int>(id)) {}
    std::unique_ptr<int> id;
  };
  const Gen<Handle> handles = gen::Map(gen::Integers(1, 9), [](int id) { return Handle(id); });
  const auto large = gen::Filter(handles, [](const Handle& handle) { return *handle.id > 2; });
  const auto drawn = FromBytes(gen::Vectors(gen::OneOf(handles, large)), "\1\1\2\7").value.value();
  ASSERT_EQ(drawn.size(), 1U);
  EXPECT_EQ(*drawn[0].id, 7);
}

template <class Make>
void ExpectMisuse(const Make& make, const char* message) {
  EXPECT_EXIT(make(), testing::ExitedWithCode(2), message);
}

TEST(MisuseDeathTest, ImpossibleOptionsAreSetUpErrors) {
  const std::pair<void (*)(), const char*> misuses[] = {
      {[] { gen::Integers(2, 1); }, "gen::Integers.2, 1.: the range is empty"},
      {[] { gen::Integers<uint8_t>(0, 256); }, "a bound does not fit"},
      {[] { gen::Integers(-1, size_t{5}); }, "a bound does not fit"},
      {[] { gen::Floats(0.0, NAN); }, "gen::Floats.0.0, NAN.: the range is empty"},
      {[] { gen::Floats<float>(0.0, 1e300); }, "a bound does not fit"},
      {[] { gen::Text({.min_size = 2, .max_size = 1}); }, "min_size .2. is above max_size .1."},
      {[] { gen::Bytes({.min_size = SIZE_MAX}); }, "is above its limit"},
      {[] { gen::Elements(std::vector<int>()); }, "there are no values"},
  };
  for (const auto& [make, message] : misuses) ExpectMisuse(make, message);
}

}  // namespace
}  // namespace confute::internal

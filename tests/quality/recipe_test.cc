// Huge collections: what their recipes give, and how they shrink.

#include "engine/choice/recipe.h"

#include <confute/confute.h>
#include <confute/gen/many.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/choice/size.h"
#include "tests/quality/laboratory.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using confute::testing::Laboratory;
using confute::testing::Start;

std::string RecipeBytes(uint32_t size, ValuePattern pattern) {
  std::string bytes = "\x01";
  bytes.append(reinterpret_cast<const char*>(&size), sizeof(size));
  return bytes + "some key" + static_cast<char>(pattern) + '\x40' + std::string(2, '\0');
}

std::vector<int> Percentages(uint32_t size, ValuePattern pattern) {
  const auto generator = gen::Many(gen::Integers(1, 100), {.max_size = 200'000});
  return *FromBytes(generator, RecipeBytes(size, pattern)).value;
}

TEST(Recipes, FollowTheirPatterns) {
  const auto distinct = [](ValuePattern pattern) {
    const std::vector<int> values = Percentages(200'000, pattern);
    EXPECT_EQ(values.size(), 200'000);
    return std::set(values.begin(), values.end());
  };
  EXPECT_EQ(distinct(ValuePattern::kLeast), std::set{1});
  EXPECT_EQ(distinct(ValuePattern::kMost), std::set{100});
  EXPECT_EQ(distinct(ValuePattern::kAlternating), (std::set{1, 100}));
  EXPECT_EQ(distinct(ValuePattern::kConstant).size(), 1);
  EXPECT_LE(distinct(ValuePattern::kFewValues).size(), 4);
  EXPECT_EQ(distinct(ValuePattern::kRandom).size(), 100);
  EXPECT_EQ(distinct(ValuePattern::kAscending).size(), 100);
  const std::vector<int> descending = Percentages(200'000, ValuePattern::kDescending);
  EXPECT_TRUE(std::is_sorted(descending.rbegin(), descending.rend()));
}

TEST(Recipes, LeaveAPrefixAtASmallerSize) {
  std::vector<int> whole = Percentages(5000, ValuePattern::kRandom);
  for (const uint32_t size : {65U, 64U, 3U}) {
    whole.resize(size);
    EXPECT_EQ(Percentages(size, ValuePattern::kRandom), whole);
  }
}

TEST(Recipes, SkipTheirGaps) {
  const Gap gaps[] = {{1, 2}, {2, 2}, {2, 1}, {5, 0}, {6, 1}};
  std::vector<uint64_t> indices;
  indices.reserve(5);
  for (uint64_t position = 0; position < 5; ++position) indices.push_back(IndexAt(gaps, position));
  EXPECT_THAT(indices, ::testing::ElementsAre(0, 4, 5, 7, 8));
}

TEST(Recipes, AreRecordedSoThatTheirBytesGiveTheSameValues) {
  const auto element = gen::Tuples(
      gen::Filter(gen::Integers(-50, 50), [](int x) { return x % 2 != 0; }), gen::Floats(0.0, 1.0),
      gen::Text({.max_size = 3, .alphabet = "ab"}), gen::Many(gen::Any<bool>(), {.max_size = 100}));
  const auto generator = gen::Many(element, {.min_size = 1, .max_size = 300});
  int recipes = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    RandomSupplier supplier(seed, {.favour_huge = true});
    const auto drawn = DrawFrom(generator, supplier);
    if (drawn.verdict != Verdict::kPassed) continue;
    recipes += drawn.value->size() > kMaxSpelledOutElements ? 1 : 0;
    EXPECT_EQ(FromBytes(generator, Encode(drawn.choices)).value, drawn.value) << seed;
    EXPECT_EQ(FromCase(generator, drawn.choices).value, drawn.value) << seed;
  }
  EXPECT_GT(recipes, 50);
}

void ExpectMinimumFromHuge(std::string_view property, std::string_view minimum) {
  Laboratory laboratory(property);
  for (uint64_t seed = 1; seed <= 3; ++seed)
    EXPECT_EQ(laboratory.Minimum(seed, Start::kHuge), minimum) << "seed " << seed;
}

using Ints = std::vector<int>;

// A tiny list would hardly ever hold both values, so the recipe has to be narrowed.
CONFUTE_PROPERTY(TwoRareValues, (const Ints& items),
                 With<"items">(gen::Many(gen::Integers(0, 9999), {.max_size = 50'000}))) {
  CONFUTE_CHECK(std::count(items.begin(), items.end(), 4242) == 0 ||
                std::count(items.begin(), items.end(), 7777) == 0);
}
TEST(Recipes, NarrowToElementsFarApart) { ExpectMinimumFromHuge("TwoRareValues", "{4242, 7777}"); }

CONFUTE_PROPERTY(SizeDrawnFirst, (Source & s)) {
  const auto n = static_cast<size_t>(s.Draw("n", gen::Sizes(1, 50'000)));
  const Ints items = s.Draw("items", gen::Many(gen::Integers(0, 999), {n, n}));
  const auto picks =
      s.Draw("picks", gen::Many(gen::Integers<size_t>(0, n - 1), {.max_size = 50'000}));
  for (const size_t pick : picks) CONFUTE_CHECK_NE(items[pick], 777);
}
TEST(Recipes, KeepIndicesOnTheirElements) {
  ExpectMinimumFromHuge("SizeDrawnFirst", "1; {777}; {0}");
}

CONFUTE_PROPERTY(ParallelArrays, (Source & s)) {
  const int n = s.Draw("n", gen::Sizes(1, 20'000));
  const Ints a = s.Draw("a", gen::Many(gen::Integers(0, 99), {n, n}));
  const Ints b = s.Draw("b", gen::Many(gen::Integers(0, 99), {n, n}));
  for (int i = 0; i < n; ++i) CONFUTE_CHECK(a[i] != 77 || b[i] != 42);
}
TEST(Recipes, OfParallelArraysLoseTheSamePositions) {
  ExpectMinimumFromHuge("ParallelArrays", "1; {77}; {42}");
  Laboratory laboratory("ParallelArrays");
  for (uint64_t seed = 1; seed <= 3; ++seed) EXPECT_EQ(laboratory.Minimum(seed), "1; {77}; {42}");
}

CONFUTE_PROPERTY(SquareMatrix, (Source & s)) {
  const int n = s.Draw("n", gen::Sizes(1, 20));
  const auto rows = s.Draw("rows", gen::Many(gen::Many(gen::Integers(0, 99), {n, n}), {n, n}));
  for (int i = 0; i < n; ++i) CONFUTE_CHECK_NE(rows[i][i], 77);
}
TEST(Matrices, LoseARowWithItsColumn) {
  Laboratory laboratory("SquareMatrix");
  for (uint64_t seed = 1; seed <= 3; ++seed) EXPECT_EQ(laboratory.Minimum(seed), "1; {{77}}");
}

CONFUTE_PROPERTY(NeedsSize, (const Ints& items),
                 With<"items">(gen::Many(gen::Integers(1, 100), {.max_size = 50'000}))) {
  CONFUTE_CHECK_LT(std::accumulate(items.begin(), items.end(), 0), 1'000'000);
}
TEST(Recipes, ShrinkToTheSmallestFailingSize) {
  Laboratory laboratory("NeedsSize");
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const Case best = laboratory.Shrink(laboratory.Find(seed, Start::kHuge), {.seed = seed}).best;
    EXPECT_EQ(Length(best) / 1024, 10'000) << "seed " << seed;
    EXPECT_LE(Encode(best).size(), 20);
  }
}

}  // namespace
}  // namespace confute::internal

// The generators of contest inputs, against validators of their own.

#include <confute/confute.h>
#include <confute/for_all.h>
#include <confute/gen/arrays.h>
#include <confute/gen/geometry.h>
#include <confute/gen/queries.h>
#include <confute/lines.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/quality/shrinks_to.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using confute::testing::ExpectMinimum;

// Calls `validate` on values from bytes, seeds and recipes, and returns the largest size.
template <class G, class Validate>
size_t ValidateAll(const G& generator, Validate validate) {
  size_t largest = 0;
  for (uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    RandomSupplier huge(seed, {.favour_huge = true});
    const auto drawn = seed % 6 == 0 ? DrawFrom(generator, huge) : Sample(generator, seed / 2);
    EXPECT_EQ(drawn.verdict, Verdict::kPassed);
    validate(*drawn.value);
    largest = std::max(largest, drawn.value->size());
    EXPECT_EQ(Printed(*FromBytes(generator, Encode(drawn.choices)).value), Printed(*drawn.value));
  }
  return largest;
}

template <class G>
uint64_t CountCases(const G& generator) {
  const auto result = ForAll({.exhaust = true}, generator, [](const ValueOf<G>& /*value*/) {});
  EXPECT_TRUE(result.is_proved()) << result;
  return result.passed_cases();
}

TEST(Contest, DistinctIntegersFillTheirRange) {
  const auto validate = [](const std::vector<int64_t>& values) {
    const std::set distinct(values.begin(), values.end());
    EXPECT_EQ(distinct.size(), values.size());
    EXPECT_TRUE(*distinct.begin() >= -500 && *distinct.rbegin() <= 1499);
  };
  EXPECT_EQ(ValidateAll(gen::DistinctIntegers(-500, 1499, {.min_size = 1}), validate), 2000);
  EXPECT_EQ(CountCases(gen::DistinctIntegers(1, 4, {2, 2})), 12);
}

TEST(Contest, OrdersArePermutations) {
  const auto validate = [](std::vector<int> order) {
    std::sort(order.begin(), order.end());
    for (size_t i = 0; i < order.size(); ++i) ASSERT_EQ(order[i], i + 1);
  };
  EXPECT_EQ(ValidateAll(gen::Orders({.max_size = 2000}), validate), 2000);
  std::set<std::vector<int>> seen;
  for (uint64_t seed = 0; seed < 600; ++seed)
    seen.insert(*Sample(gen::Orders({4, 4}, 0), seed).value);
  EXPECT_EQ(seen.size(), 24);
  EXPECT_EQ(*FromBytes(gen::Orders({4, 4}), "").value, (std::vector{1, 2, 3, 4}));
}

TEST(Contest, PartitionsAddUp) {
  const auto validate = [](const std::vector<int64_t>& parts) {
    EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), int64_t{0}), 5000);
    EXPECT_GE(*std::min_element(parts.begin(), parts.end()), 3);
    EXPECT_GE(parts.size(), 2);
  };
  EXPECT_EQ(ValidateAll(gen::Partitions(5000, {.min_parts = 2, .min_part = 3}), validate), 1666);
}

TEST(Contest, GridsAreRectangles) {
  const auto validate = [](const std::vector<std::string>& rows) {
    for (const std::string& row : rows) {
      ASSERT_EQ(row.size(), rows.front().size());
      ASSERT_TRUE(row.size() >= 2 && row.find_first_not_of(".#") == std::string::npos);
    }
  };
  const auto grids =
      gen::Grids(gen::Elements(".#"), {.max_rows = 50, .min_columns = 2, .max_columns = 60});
  EXPECT_EQ(ValidateAll(grids, validate), 50);
}

CONFUTE_PROPERTY(RareBlock, (const std::vector<std::string>& p),
                 With<"p">(gen::Grids(gen::Integers('a', 'c'), {1, 300, 1, 300}))) {
  for (size_t r = 0; r + 2 < p.size(); ++r) {
    for (size_t c = 0; c + 2 < p[r].size(); ++c) {
      CONFUTE_CHECK(p[r].compare(c, 3, "abc") != 0 || p[r + 1].compare(c, 3, "cab") != 0 ||
                    p[r + 2].compare(c, 3, "bba") != 0);
    }
  }
}
TEST(Contest, GridsLoseRowsAndColumns) {
  confute::testing::Laboratory laboratory("RareBlock");
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    EXPECT_EQ(laboratory.Minimum(seed, confute::testing::Start::kHuge), R"({"abc", "cab", "bba"})")
        << "seed " << seed;
  }
}

CONFUTE_PROPERTY(OneLargeCell, (const std::vector<std::vector<int>>& p),
                 With<"p">(gen::Grids(gen::Integers(0, 99), {2, 9, 2, 9}))) {
  CONFUTE_CHECK_LT(p[1][0], 50);
}
TEST(Contest, GridsNameCellsByRowAndColumn) {
  confute::testing::Laboratory laboratory("OneLargeCell");
  EXPECT_THAT(laboratory.Explain(laboratory.Find(1), 1),
              ::testing::HasSubstr("p[1][0] = 50, fails for all tried in [50, 99]"));
}

TEST(Contest, BoundsOnSizesAreIntegersOfAnyType) {
  const auto expect_sizes = [](auto n) {
    EXPECT_EQ(FromBytes(gen::Many(gen::Integers(0, 9), {n, n}), "").value->size(), 3);
    EXPECT_EQ(FromBytes(gen::Letters({n, n}), "").value->size(), 3);
    EXPECT_EQ(FromBytes(gen::Points({.min_size = n, .max_size = n}), "").value->size(), 3);
    EXPECT_EQ(FromBytes(gen::Grids(gen::Integers(0, 9), {n, n, n, n}), "").value->size(), 3);
  };
  expect_sizes(3);
  expect_sizes(size_t{3});
}

TEST(Contest, LettersComeFromTheirAlphabet) {
  const auto validate = [](const std::string& word) {
    EXPECT_TRUE(!word.empty() && word.find_first_not_of("()") == std::string::npos);
  };
  EXPECT_EQ(ValidateAll(gen::Letters({.max_size = 3000, .alphabet = "()"}), validate), 3000);
}

TEST(Contest, PointsDiffer) {
  const auto validate = [](const std::vector<Point>& points) {
    EXPECT_EQ(std::set(points.begin(), points.end()).size(), points.size());
    for (const auto [x, y] : points) ASSERT_TRUE(std::min(x, y) >= -20 && std::max(x, y) <= 19);
  };
  EXPECT_EQ(ValidateAll(gen::Points({.lo = -20, .hi = 19}), validate), 1600);
}

// Each corner turns left, and the sides go round only once.
void ExpectConvex(const std::vector<Point>& polygon, const gen::PointOptions& options) {
  const size_t n = polygon.size();
  ASSERT_GE(n, std::max<size_t>(options.min_size, 3));
  int valleys = 0;
  for (size_t i = 0; i < n; ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % n];
    const Point c = polygon[(i + 2) % n];
    ASSERT_GT((b.x - a.x) * (c.y - b.y), (b.y - a.y) * (c.x - b.x));
    ASSERT_TRUE(std::min(a.x, a.y) >= options.lo && std::max(a.x, a.y) <= options.hi);
    valleys += b < a && b < c ? 1 : 0;
  }
  EXPECT_EQ(valleys, 1);
}

TEST(Contest, PolygonsAreConvex) {
  const auto largest = [](const gen::PointOptions& options) {
    return ValidateAll(gen::ConvexPolygons(options),
                       [&](const std::vector<Point>& polygon) { ExpectConvex(polygon, options); });
  };
  EXPECT_EQ(largest({.lo = 0, .hi = 1}), 4);
  EXPECT_GT(largest({.lo = -100, .hi = 100, .min_size = 7}), 100);
  EXPECT_EQ(largest({.max_size = 2001}), 2001);
}

auto UpdatesAndSums(int64_t n, size_t max_size) {
  return gen::Queries({.hi = n, .max_size = max_size}, gen::PointQuery("U", gen::Integers(1, 100)),
                      gen::RangeQuery());
}

TEST(Contest, QueriesFavourNotableRangesAndNoSide) {
  size_t whole = 0;
  size_t single = 0;
  size_t low = 0;
  size_t high = 0;
  ValidateAll(UpdatesAndSums(1000, 2000), [&](const std::vector<Query>& queries) {
    for (const Query& query : queries) {
      ASSERT_TRUE(1 <= query.l && query.l <= query.r && query.r <= 1000);
      if (!query.is_range || query.l == query.r) single += query.is_range ? 1 : 0;
      if (!query.is_range || query.l == query.r) continue;
      whole += query.r - query.l == 999 ? 1 : 0;
      low += query.r <= 500 ? 1 : 0;
      high += query.l > 500 ? 1 : 0;
    }
  });
  EXPECT_GT(std::min(whole, single), low / 4);
  EXPECT_GT(low, high / 2);
  EXPECT_EQ(CountCases(gen::Queries({.hi = 4, .max_size = 1}, gen::RangeQuery())), 10);
  EXPECT_EXIT(gen::Queries({.max_size = 1}, gen::RangeQuery()), ::testing::ExitedWithCode(2),
              "give the last index");
}

TEST(Contest, QueriesPrintTheirLabelsOrNumbers) {
  Lines lines;
  lines.Each(*FromBytes(UpdatesAndSums(9, 5), std::string("\0\1\0\3\x11\1\1\7\2\0\0", 11)).value);
  EXPECT_EQ(lines.text(), "U 3 17\n2 2 7\n");
}

SHRINKS_TO("{U 2 50, 2 1 2}", UpdateThenSum, (const std::vector<Query>& queries),
           With<"queries">(UpdatesAndSums(300, 1000))) {
  int64_t updated = 0;
  for (const Query& query : queries) {
    if (!query.is_range && std::get<int64_t>(query.parameters[0]) >= 50) updated = query.l;
    CONFUTE_CHECK(!(query.is_range && query.l < updated && updated <= query.r));
  }
}

SHRINKS_TO("{2, 3, 1}", OrderWithALongCycle, (const std::vector<int>& order),
           With<"order">(gen::Orders({.max_size = 1000}))) {
  for (size_t i = 0; i < order.size(); ++i) CONFUTE_CHECK_EQ(order[order[i] - 1], i + 1);
}

}  // namespace
}  // namespace confute::internal

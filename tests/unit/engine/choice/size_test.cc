#include "engine/choice/size.h"

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/choice/integers.h"
#include "engine/choice/strings.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using namespace std::string_view_literals;

template <class G>
Node OnlyChoice(const G& generator) {
  return FromBytes(generator, "").choices.nodes.at(0);
}

// Stops at the end of the range, or after seven.
std::vector<int64_t> FirstByRank(int64_t lo, int64_t hi) {
  const Node node = OnlyChoice(gen::Integers(lo, hi));
  std::vector<int64_t> values;
  for (uint64_t rank = 0; rank < 7; ++rank) {
    if (const auto value = IntegerOfRank(node, rank)) values.push_back(*value);
  }
  return values;
}

TEST(Rank, IntegersGoOutwardFromTheValueNearestZero) {
  using Values = std::vector<int64_t>;
  EXPECT_EQ(FirstByRank(INT64_MIN, INT64_MAX), (Values{0, 1, -1, 2, -2, 3, -3}));
  EXPECT_EQ(FirstByRank(-1, 3), (Values{0, 1, -1, 2, 3}));
  EXPECT_EQ(FirstByRank(-3, 1), (Values{0, 1, -1, -2, -3}));
  EXPECT_EQ(FirstByRank(5, 7), (Values{5, 6, 7}));
  EXPECT_EQ(FirstByRank(-7, -5), (Values{-5, -6, -7}));
  EXPECT_EQ(FirstByRank(0, 0), Values{0});
}

TEST(Rank, IntegersAndRanksMapOneToOne) {
  constexpr int64_t kEdges[] = {INT64_MIN, INT64_MIN + 1, -129, -1, 0, 1, 128, INT64_MAX};
  for (const int64_t lo : kEdges) {
    for (const int64_t hi : kEdges) {
      for (const int64_t value : kEdges) {
        if (value < lo || value > hi) continue;
        const Node node = WithValue(OnlyChoice(gen::Integers(lo, hi)), value);
        EXPECT_EQ(IntegerOfRank(node, IntegerRank(node)), node.value) << lo << " to " << hi;
      }
    }
  }
}

TEST(Rank, CharactersGoDigitsLowerUpperPrintableThenByCode) {
  const std::string ranked = RankedAlphabet(OnlyChoice(gen::Text()), Alphabet::All());
  ASSERT_EQ(ranked.size(), 256U);
  EXPECT_EQ(ranked.substr(0, 97),
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
            " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\0\1"sv);
  EXPECT_EQ(ranked.substr(126, 3), "\x1f\x7f\x80");
  EXPECT_EQ(IntegerRank(WithValue(OnlyChoice(gen::Any<char>()), 'a')), 10U);
}

TEST(Rank, BytesGoByValue) {
  const Node bytes = OnlyChoice(gen::Bytes());
  for (int byte = 0; byte <= UINT8_MAX; ++byte) EXPECT_EQ(ByteRank(bytes, byte), byte);
}

TEST(Rank, FloatsGoWholeFractionLargeInfiniteNanThenNegative) {
  std::vector<double> order = {0,    1,   2,      0x1p55, 0.5,   1.5,      0.25,
                               0.75, 0.1, 5e-324, 0x1p56, 1e300, INFINITY, NAN};
  for (const double value : std::vector(order)) order.push_back(-value);
  for (size_t i = 1; i < order.size(); ++i) {
    EXPECT_TRUE(FloatRank(order[i - 1]) < FloatRank(order[i])) << order[i];
  }
}

TEST(Rank, SimplestFloatBetweenBounds) {
  EXPECT_EQ(SimplestBetween(1.1, 1.6), 1.5);
  EXPECT_EQ(SimplestBetween(-1.6, -1.1), -1.5);
  EXPECT_EQ(SimplestBetween(-3, 9), 0);
  EXPECT_EQ(SimplestBetween(2.5, INFINITY), 3);
  EXPECT_EQ(SimplestBetween(0.1, 0.1), 0.1);
  EXPECT_EQ(SimplestBetween(5e-324, 5e-324), 5e-324);
}

template <class G>
void ExpectAscending(const G& generator, const std::vector<std::string_view>& inputs) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    for (size_t j = 0; j < inputs.size(); ++j) {
      EXPECT_TRUE(CompareSize(FromBytes(generator, inputs[i]).choices,
                              FromBytes(generator, inputs[j]).choices) == (i <=> j))
          << i << " and " << j;
    }
  }
}

TEST(Size, ShorterComesFirstThenRanksFromTheLeft) {
  ExpectAscending(gen::Any<std::vector<int8_t>>(),
                  {"", "\1\0"sv, "\1\1", "\1\xff", "\1\x7f", "\1\0\1\x7f"sv, "\1\1\1\0"sv});
  ExpectAscending(gen::Text(), {"", "\0010", "\1z", "\1A", "\1 ", "\1\t", "\00200"});
}

TEST(Size, StringsCountAtTheirLength) {
  EXPECT_EQ(Length(FromBytes(gen::Text(), "\3xyz").choices), 4U);
}

TEST(Size, ADrawPastTheBoundIsCutShortWithSimplestValues) {
  Decoder decoder("\1\7\1\7\1\7\1\7");
  const auto drawn = DrawFrom(gen::Any<std::vector<int8_t>>(), decoder, {.max_length = 3});
  EXPECT_EQ(drawn.verdict, Verdict::kSkipped);
  EXPECT_EQ(Printed(drawn.value), "{7, 7}");
}

}  // namespace
}  // namespace confute::internal

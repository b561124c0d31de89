#include <confute/confute.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "engine/choice/transcript.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

// Each of these counts the leaves of a tree whose first alternative recurses.
int ThroughOneOf(Source& s) {
  const auto pair = [](Source& inner) {
    const int left = inner.Draw(ThroughOneOf);
    return left + inner.Draw(ThroughOneOf);
  };
  return s.Draw(gen::OneOf(pair, ThroughOneOf, gen::Just(1)));
}

int ThroughSelector(Source& s) {
  if (s.Draw(gen::Any<bool>())) return 1;
  const int left = s.Draw(ThroughSelector);
  return left + s.Draw(ThroughSelector);
}

int ThroughDirectCalls(Source& s) {
  if (s.Draw(gen::Integers(0, 1)) == 1) return 1;
  const int left = ThroughDirectCalls(s);
  return left + ThroughDirectCalls(s);
}

int WithTheLeafInTheMiddle(Source& s) {
  if (s.Draw(gen::Integers(0, 4)) == 2) return 1;
  const int left = WithTheLeafInTheMiddle(s);
  return left + WithTheLeafInTheMiddle(s);
}

TEST(Recursion, EndsWhenTheFirstAlternativeRecurses) {
  for (const auto generator :
       {ThroughOneOf, ThroughSelector, ThroughDirectCalls, WithTheLeafInTheMiddle}) {
    for (const size_t size : {0, 10, 100000}) {
      EXPECT_GE(FromBytes(generator, std::string(size, '\0')).value, 1) << size;
    }
    for (uint64_t seed = 0; seed < 5; ++seed) EXPECT_GE(FromSeed(generator, seed).value, 1);
  }
}

TEST(Recursion, ThroughOneOfGivesASmallValidCaseOnEmptyInput) {
  const auto drawn = FromBytes(ThroughOneOf, "");
  EXPECT_EQ(drawn.verdict, Verdict::kPassed);
  EXPECT_LE(drawn.value, 4);
}

static_assert(std::uniform_random_bit_generator<Source>);

std::vector<int> Shuffled(Source& s) {
  std::vector<int> items = {0, 1, 2, 3, 4, 5, 6};
  std::shuffle(items.begin(), items.end(), s);
  return items;
}

TEST(RandomBits, AShuffleIsSteeredAndReplayed) {
  const std::vector<int> simplest = FromBytes(Shuffled, "").value.value();
  int others = 0;
  for (uint64_t number = 0; number < 40; ++number) {
    const auto drawn = Sample(Shuffled, number);
    EXPECT_TRUE(std::is_permutation(simplest.begin(), simplest.end(), drawn.value->begin()));
    EXPECT_EQ(FromCase(Shuffled, drawn.choices).value, drawn.value);
    others += drawn.value != simplest;
  }
  EXPECT_GT(others, 20);
}

TEST(RandomBits, DistributionsThatRejectOutputsEndOnAnyInput) {
  const auto in_range = [](Source& s) {
    const int die = std::uniform_int_distribution(1, 6)(s);
    const double fraction = std::uniform_real_distribution(0.0, 1.0)(s);
    return die >= 1 && die <= 6 && fraction >= 0 && fraction < 1 &&
           std::isfinite(std::normal_distribution()(s)) && std::gamma_distribution(0.5)(s) >= 0 &&
           std::poisson_distribution(50.0)(s) >= 0;
  };
  for (const std::string& input : {std::string(), std::string(999, '\0'), std::string(999, -1)}) {
    const auto drawn = FromBytes(in_range, input);
    EXPECT_EQ(drawn.verdict, Verdict::kPassed);
    EXPECT_EQ(drawn.value, true);
  }
}

TEST(Source, DescribesValuesAsDrawnAndForgetsThoseFilteredOut) {
  const auto digit = [](Source& s) { return s.Draw("digit", gen::Integers(0, 9)); };
  const auto body = [&](Source& s) {
    s.Draw("odd", gen::Filter(digit, [](int x) { return x % 2 == 1; }));
    s.Draw(std::string("text"), gen::Text()).clear();
  };
  const Mapping<Transcript> transcript;
  Decoder decoder("\2\3\1x");
  RecordBody(body, decoder, {.transcript = &*transcript});
  std::string described;
  for (const PrintedValue& value : transcript->Read()) {
    described += value.name + "=" + value.text + " ";
  }
  EXPECT_EQ(described, "odd=3 digit=3 text=\"x\" ");
}

}  // namespace
}  // namespace confute::internal

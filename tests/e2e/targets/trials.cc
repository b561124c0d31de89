// Built as a fuzzer and as a GoogleTest program.

#include <confute/confute.h>
#include <confute/gen/arrangements.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace gen = confute::gen;

namespace {

[[gnu::noinline]] int Parse(int x) {
  if (x >= 100) throw std::out_of_range("too large");  // [throw]
  return x;
}

}  // namespace

TEST(Ordinary, Passes) { EXPECT_EQ(Parse(1), 1); }

CONFUTE_PROPERTY(Holds, (int x, const std::string& text)) {
  EXPECT_EQ(Parse(x % 100), x % 100) << text;
}

CONFUTE_PROPERTY(Expects, (const std::vector<int>& items, int other)) {
  static_cast<void>(other);
  // An earlier attempt's failure must not show in this one.
  if (testing::Test::HasFailure()) return;
  EXPECT_LT(items.size(), 2U) << "too many";  // [expect]
}

CONFUTE_PROPERTY(Throws, (int x)) { Parse(x); }

CONFUTE_PROPERTY(Crashes, (int x)) {
  if (x > 41) std::abort();  // [abort]
}

CONFUTE_PROPERTY(Edges, (int x, int y, double z)) {
  CONFUTE_CHECK(!(x == INT_MIN && y == -1 && std::isnan(z)));
}

CONFUTE_PROPERTY(Magic, (uint32_t x)) { ASSERT_NE(x, 0x64636261U); }

CONFUTE_PROPERTY(Triangle, (confute::Source & s)) {
  const int lo = s.Draw("lo", gen::Integers(0, 9));
  const int hi = s.Draw("hi", gen::Integers(lo, 9));
  if (lo == hi) GTEST_SKIP();
  CONFUTE_CHECK_LT(lo, hi);
}

enum class Answer { kNo, kYes };

CONFUTE_PROPERTY(Picks, (const std::vector<int>& some, const std::set<Answer>& answers),
                 With<"some">(confute::gen::Subsets({1, 2, 3, 4, 5, 6}))) {
  CONFUTE_CHECK_LE(some.size() + answers.size(), 8);
}

CONFUTE_PROPERTY(Corner, (int x, int y)) { CONFUTE_CHECK(x != 37 || y != -19); }

CONFUTE_PROPERTY(NeverValid, (int x),
                 With<"x">(gen::Filter(gen::Integers(0, 9), [](int x) { return x > 9; }))) {
  Parse(x);
}

CONFUTE_PROPERTY(RarelyValid, (int x, int y)) { CONFUTE_ASSUME(x == 9 && y == -5); }

CONFUTE_PROPERTY(Hangs, (bool stops)) {
  if (stops) pause();
}

CONFUTE_PROPERTY(Remembers, (int x)) {
  static int calls = 0;
  CONFUTE_CHECK(++calls < 500) << x;
}

CONFUTE_PROPERTY(Seeded, (const std::string& word)) { EXPECT_NE(word, "open sesame"); }
CONFUTE_SEED(Seeded, "open sesame");

struct Table {
  Table() { std::puts("table made"); }
  ~Table() { std::puts("table gone"); }
  int size = 3;
};

CONFUTE_PROPERTY(Shares, (const Table& table, int x), Fixture<"table">()) {
  EXPECT_EQ(table.size, 3) << x;
}

CONFUTE_PROPERTY(Regresses, (int x)) { CONFUTE_CHECK_NE(x, 123456789); }
CONFUTE_REGRESSION(Regresses, 123456789);  // [regression]

#include <confute/lines.h>
#include <gtest/gtest.h>

#include <limits>
#include <map>
#include <vector>

namespace confute {
namespace {

struct Spot {
  int x;
  double y;
};

struct Update {
  int index;
  void WriteTokens(Lines& out) const { out.Tokens('U', index + 1); }
};

TEST(Lines, FlattensValuesIntoTokens) {
  Lines out;
  out.Line(INT64_MIN, UINT64_MAX, int8_t{65}, 'c', "", "ab", std::vector{true, false});
  out.Line();
  out.Each(std::map<int, Spot>{{1, {2, 0.5}}, {3, {4, 5}}});
  out.Line(std::vector<int>(), Update{0});
  EXPECT_EQ(out.text(),
            "-9223372036854775808 18446744073709551615 65 c ab 1 0\n\n1 2 0.5\n3 4 5\nU 1\n");
}

TEST(Lines, FloatsHaveNoExponentAndNoNegativeZero) {
  Lines out;
  out.Line(1e-7, 1e15, 0.1F, -0.0);
  out.SetDecimals(2);
  out.Line(1.0, -0.001, -2.345678);
  EXPECT_EQ(out.text(), "0.0000001 1000000000000000 0.1 0\n1.00 0.00 -2.35\n");
}

TEST(Lines, ExtremeFloatsReadBack) {
  using Limits = std::numeric_limits<double>;
  for (const double value : {Limits::lowest(), Limits::min(), -Limits::denorm_min()}) {
    Lines out;
    out.Tokens(value);
    EXPECT_EQ(std::strtod(std::string(out.text()).c_str(), nullptr), value);
  }
}

}  // namespace
}  // namespace confute

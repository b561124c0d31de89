// Each pass that lowers numbers, by their values or by their bits, run alone.

#include <bit>

#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

TEST_PASS(RenumberValues, KeepsWhichAreEqual, "[40, 17, 40, 93]", "[0, 1, 0, 2]") {
  const Numbers items = DrawNumbers(s);
  CONFUTE_CHECK(items[0] != items[2] || items[0] == items[1]);
}

TEST_PASS(LowerNumbers, ToTheirThresholds, "57 -80", "10 -33") {
  const int first = DrawNumber(s);
  CONFUTE_CHECK(DrawNumber(s, -99, 99) > -33 || first < 10);
}

TEST_PASS(LowerEqualNumbers, KeepsThemEqual, "57 57", "10 10") {
  const int first = DrawNumber(s);
  CONFUTE_CHECK(DrawNumber(s) != first || first < 10);
}

TEST_PASS(LowerPairs, KeepsTheirDifference, "50 53", "10 13") {
  const int first = DrawNumber(s);
  CONFUTE_CHECK(DrawNumber(s) != first + 3 || first < 10);
}

TEST_PASS(MergeNumbers, KeepsTheirSum, "[10, 20, 30]", "[60]") {
  CONFUTE_CHECK(Sum(DrawNumbers(s)) != 60);
}

TEST_PASS(MoveAmounts, KeepsTheirSum, "[60, 70]", "[31, 99]") {
  CONFUTE_CHECK(Sum(DrawNumbers(s)) != 130);
}

constexpr int kTwentyBits = (1 << 20) - 1;

// 524296 is 2^19 + 2^3.
TEST_PASS(ShrinkBits, ClearsThoseThatDoNotMatter, "1048575", "524296") {
  CONFUTE_CHECK((DrawNumber(s, 0, kTwentyBits) & 524296) != 524296);
}

// 589824 is 9 * 2^16.
TEST_PASS(ShrinkBits, ShiftsThemDown, "589824", "9") {
  const unsigned number = DrawNumber(s, 0, kTwentyBits);
  CONFUTE_CHECK(number == 0 || number >> std::countr_zero(number) != 9);
}

}  // namespace
}  // namespace confute::internal::pass_test

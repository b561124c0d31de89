// Large and wide values reach their minimum, in few calls.

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/choice/size.h"
#include "engine/support/random.h"
#include "tests/quality/shrinks_to.h"

namespace confute::testing {
namespace {

// The bytes of a list whose elements take `width` random bytes each.
std::string RandomList(size_t count, size_t width) {
  internal::Random random(1);
  std::string input;
  for (size_t i = 0; i < count; ++i) {
    input += '\1';
    for (size_t byte = 0; byte < width; ++byte) input += static_cast<char>(random.Next());
  }
  return input + '\0';
}

// The values of the integers that the passes leave.
std::vector<int64_t> ShrinkList(std::string_view property, const std::string& input,
                                uint64_t max_calls) {
  Laboratory laboratory(property);
  const internal::Shrunk shrunk =
      laboratory.Shrink(laboratory.FromInput(input), {.use_redraws = false});
  EXPECT_TRUE(shrunk.is_finished);
  EXPECT_LE(shrunk.calls.first_fixed_point, max_calls);
  std::vector<int64_t> values;
  for (const internal::Node& node : shrunk.best.nodes) {
    if (node.kind == internal::Kind::kInteger) values.push_back(static_cast<int64_t>(node.value));
  }
  return values;
}

CONFUTE_PROPERTY(LongVector, (const std::vector<int>& v)) { CONFUTE_CHECK(v.size() < 10'000); }

TEST(Large, OnlyTheSizeMatters) {
  EXPECT_EQ(ShrinkList("LongVector", RandomList(10'050, 4), 100), std::vector<int64_t>(10'000));
}

CONFUTE_PROPERTY(LongVectorWithTwo, (const std::vector<int>& v)) {
  const auto high = std::find_if(v.begin(), v.end(), [](int x) { return x > 5000; });
  CONFUTE_CHECK(v.size() < 1000 || std::none_of(high, v.end(), [](int x) { return x < -7; }));
}

TEST(Large, TheSizeAndTwoElementsMatter) {
  std::vector<int64_t> expected(998);
  expected.insert(expected.end(), {5001, -8});
  EXPECT_EQ(ShrinkList("LongVectorWithTwo", RandomList(1300, 4), 1000), expected);
}

CONFUTE_PROPERTY(LargeSet, (const std::set<uint32_t>& keys)) {
  CONFUTE_CHECK(keys.size() < 50 || *keys.rbegin() < 1'000'000);
}

TEST(Large, ASetCountsUpToTheKeyThatMatters) {
  std::vector<int64_t> expected;
  expected.reserve(50);
  for (int key = 0; key < 49; ++key) expected.push_back(key);
  expected.push_back(1'000'000);
  EXPECT_EQ(ShrinkList("LargeSet", RandomList(80, 4), 2000), expected);
}

CONFUTE_PROPERTY(LargeMap, (const std::map<std::string, std::string>& map),
                 With<"map">(gen::Containers<std::map<std::string, std::string>>(
                     gen::Any<std::string>(), gen::Any<std::string>(), {.min_size = 40}))) {
  CONFUTE_CHECK(map.size() < 40);
}

TEST(Large, AMapGetsTheShortestKeys) {
  Laboratory laboratory("LargeMap");
  const internal::Shrunk shrunk = laboratory.Shrink(laboratory.Find(1), {.use_redraws = false});
  // An entry is three choices and its bytes. One key is empty, and the others have one byte.
  EXPECT_EQ(internal::Length(shrunk.best), 40 * 3 + 39 + 1);
  EXPECT_LE(shrunk.calls.last_gain, 20);
}

template <class Number>
bool HasBits(Number number, std::initializer_list<int> bits) {
  return std::all_of(bits.begin(), bits.end(), [&](int bit) { return (number >> bit & 1) != 0; });
}

#if defined(__SIZEOF_INT128__)
// 2^100 + 2^70 + 2^40 + 2^3
SHRINKS_TO("1267650601408821023313626136584", FarBits, (internal::Uint128 x)) {
  CONFUTE_CHECK(!HasBits(x, {100, 70, 40, 3}));
}

SHRINKS_TO("1267650601408821023313626136584", FarBitsWithASign, (internal::Int128 x)) {
  CONFUTE_CHECK(!HasBits(x, {100, 70, 40, 3}));
}

// 2^70 + 1
SHRINKS_TO("1180591620717411303425", BitsAtADistance, (internal::Uint128 x)) {
  CONFUTE_CHECK((x & x >> 70) == 0);
}
#endif

SHRINKS_TO("{1099511627808, 0, 4611686018427518976}", BitsOfLimbs,
           (const std::vector<uint64_t>& limbs)) {
  CONFUTE_CHECK(limbs.size() < 3 || !HasBits(limbs[0], {40, 5}) || !HasBits(limbs[2], {62, 17}));
}

SHRINKS_TO("{0, 1048576}", EitherLimb, (const std::array<uint64_t, 2>& limbs)) {
  CONFUTE_CHECK(HasBits(limbs[0], {50}) == HasBits(limbs[1], {20}));
}

// -2^40 - 1
SHRINKS_TO("-1099511627777", SetAndClearBits, (int64_t x)) {
  CONFUTE_CHECK(!HasBits(x, {50, 3}) || HasBits(x, {40}));
}

}  // namespace
}  // namespace confute::testing

// Each test is a property that fails, and the exact minimum that it must shrink to.

#include <confute/confute.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <thread>

#include "engine/codec/encoder.h"
#include "tests/quality/shrinks_to.h"

namespace confute::testing {
namespace {

using Ints = std::vector<int>;

SHRINKS_TO("0; 1", EqualInts, (int a, int b)) { CONFUTE_CHECK_EQ(a, b); }

SHRINKS_TO("10", UpperBound, (int x), With<"x">(gen::Integers(1, 10))) { CONFUTE_CHECK_LT(x, 10); }

SHRINKS_TO("-1001", NegativeThreshold, (int64_t x)) { CONFUTE_CHECK_GE(x, -1000); }

SHRINKS_TO("9223372036854775808", TopBit, (uint64_t x)) { CONFUTE_CHECK_EQ(x >> 63, 0); }

SHRINKS_TO("41", Remainder, (int x), With<"x">(gen::Integers(0, 1'000'000))) {
  CONFUTE_CHECK_NE(x % 97, 41);
}

SHRINKS_TO("5015", RemainderAboveThreshold, (unsigned x)) {
  CONFUTE_CHECK(x < 5000 || x % 17 != 0);
}

SHRINKS_TO("1; 37", Product, (int a, int b), With<"a">(gen::Integers(0, 1000)),
           With<"b">(gen::Integers(0, 1000))) {
  CONFUTE_CHECK_NE(a * b % 101, 37);
}

SHRINKS_TO("1.5", FloatWindow, (double x), With<"x">(gen::Floats(-10.0, 10.0))) {
  CONFUTE_CHECK(x < 1.1 || x > 1.6);
}

SHRINKS_TO("1.5", FloatRange, (double x), With<"x">(gen::Floats(1.1, 1.6))) {
  CONFUTE_CHECK(x < 0);
}

SHRINKS_TO("INFINITY", Finite, (double x)) { CONFUTE_CHECK(std::isfinite(x)); }

SHRINKS_TO("NAN", Reflexive, (float x)) { CONFUTE_CHECK_EQ(x, x); }

SHRINKS_TO("1001.0", FloatThreshold, (double x)) { CONFUTE_CHECK(!(x > 1000.25)); }

SHRINKS_TO("-0.5", NegativeFraction, (double x)) { CONFUTE_CHECK(!(x < 0) || x == std::floor(x)); }

SHRINKS_TO("9007199254740992.0", AbsorbsOne, (double x)) { CONFUTE_CHECK_NE(x + 1, x); }

SHRINKS_TO("\"A\"", LowerCase, (const std::string& text)) {
  CONFUTE_CHECK(
      std::none_of(text.begin(), text.end(), [](char c) { return c >= 'A' && c <= 'Z'; }));
}

SHRINKS_TO("\"\\t\"", Whitespace, (const std::string& text)) {
  CONFUTE_CHECK_EQ(text.find_first_of("\t\n\r"), text.npos);
}

SHRINKS_TO("\"001\"", RunLength, (const std::string& text)) {
  std::string decoded;
  size_t count = 1;  // Never reset.
  for (size_t i = 0; i < text.size(); ++i) {
    if (i + 1 < text.size() && text[i] == text[i + 1]) {
      ++count;
    } else {
      decoded.append(count, text[i]);
    }
  }
  CONFUTE_CHECK_EQ(decoded, text);
}

SHRINKS_TO("\"00\"; \"00\"", EqualStrings, (const std::string& a, const std::string& b)) {
  CONFUTE_CHECK(a.size() < 2 || a != b);
}

SHRINKS_TO("\"c\"", CountedText, (const std::string& text), With<"text">([](Source& s) {
             const size_t size = s.Draw(gen::Integers(1, 50));
             return s.Draw(gen::Text({.min_size = size, .max_size = size, .alphabet = "abcz"}));
           })) {
  CONFUTE_CHECK(text.find_first_of("cz") == text.npos);
}

SHRINKS_TO("{50, 100, 100}", BoundedSum, (const Ints& items),
           With<"items">(gen::Vectors(gen::Integers(0, 100)))) {
  CONFUTE_CHECK_LT(std::accumulate(items.begin(), items.end(), 0), 250);
}

SHRINKS_TO("{0, -1}", Sorted, (const Ints& items)) {
  CONFUTE_CHECK(std::is_sorted(items.begin(), items.end()));
}

SHRINKS_TO("{{false}, {false}}", EqualLists, (const std::vector<std::vector<bool>>& lists)) {
  CONFUTE_CHECK(lists.size() < 2 || lists[0].empty() || lists[0] != lists[1]);
}

SHRINKS_TO("{{0, \"\"}, {1, \"0\"}}", MapValues, (const std::map<int, std::string>& map)) {
  CONFUTE_CHECK(map.size() < 2 || map.begin()->second == map.rbegin()->second);
}

SHRINKS_TO("7", LaterAlternativeIsShorter,
           (const std::variant<std::tuple<int, int>, uint8_t>& value)) {
  CONFUTE_CHECK(value.index() == 1 && std::get<1>(value) < 7);
}

SHRINKS_TO("{900}; 0", IndexedElement, (Source & s)) {
  const auto items = s.Draw("items", gen::Vectors(gen::Integers(0, 1000), {.min_size = 1}));
  CONFUTE_CHECK_LT(items[s.Draw("at", gen::Integers<size_t>(0, items.size() - 1))], 900);
}

SHRINKS_TO("1; 900", CountedLoop, (Source & s)) {
  int largest = 0;
  for (int n = s.Draw("n", gen::Integers(1, 100)); n > 0; --n)
    largest = std::max(largest, s.Draw("x", gen::Integers(0, 1000)));
  CONFUTE_CHECK_LT(largest, 900);
}

SHRINKS_TO("1; 5; 7", CountedLoopOfPairs, (Source & s)) {
  bool is_found = false;
  for (int n = s.Draw(gen::Integers(0, 30)); n > 0; --n) {
    const int key = s.Draw(gen::Integers(0, 9));
    is_found |= s.Draw(gen::Integers(0, 20)) >= 7 && key == 5;
  }
  CONFUTE_CHECK(!is_found);
}

SHRINKS_TO("1; 10; 2; 0", CommandLoop, (Source & s)) {
  Ints stack;
  while (const int command = s.Draw("command", gen::Integers(0, 3))) {
    if (command == 1) stack.push_back(s.Draw("value", gen::Integers(0, 100)));
    if (command == 3) stack.clear();
    if (command == 2 && !stack.empty() && stack.back() >= 10) stack.back() = -1;
  }
  CONFUTE_CHECK(std::find(stack.begin(), stack.end(), -1) == stack.end());
}

int LargestLeaf(Source& s) {
  if (s.Draw(gen::Integers(0, 2)) < 2) return s.Draw(gen::Any<int>());
  const int left = LargestLeaf(s);
  return std::max(left, LargestLeaf(s));
}

SHRINKS_TO("77", RecursionWithNoSpans, (int leaf), With<"leaf">(LargestLeaf)) {
  CONFUTE_CHECK_LT(leaf, 77);
}

struct Branch {
  int value;
  std::vector<Branch> children;
};

int Depth(const Branch& branch) {
  int depth = 0;
  for (const Branch& child : branch.children) depth = std::max(depth, Depth(child));
  return depth + 1;
}

SHRINKS_TO("{.value = 0, .children = {{.value = 0, .children = {{.value = 0, .children = {}}}}}}",
           DeepStruct, (const Branch& tree)) {
  CONFUTE_CHECK_LT(Depth(tree), 3);
}

SHRINKS_TO("500", Distribution, (int x),
           With<"x">([](Source& s) { return std::uniform_int_distribution(0, 1000)(s); })) {
  CONFUTE_CHECK_LT(x, 500);
}

SHRINKS_TO("-2147483648; 0; -1", DrawnBounds, (Source & s)) {
  const int lo = s.Draw("lo", gen::Integers(INT_MIN, INT_MIN));
  const int hi = s.Draw("hi", gen::Integers(0, 0));
  CONFUTE_CHECK_EQ(s.Draw("x", gen::Integers(lo, hi)), 0);
}

SHRINKS_TO("558", Hashed, (unsigned a)) { CONFUTE_CHECK_NE((a * 2654435761U >> 7) % 1009, 5); }

SHRINKS_TO("2; 2; 7; 0; 0; 7", Grid, (Source & s)) {
  const int width = s.Draw("width", gen::Integers(1, 6));
  Ints cells(static_cast<size_t>(width * s.Draw("height", gen::Integers(1, 6))));
  for (int& cell : cells) cell = s.Draw("cell", gen::Integers(0, 9));
  for (int i = 0; i + width + 1 < std::ssize(cells); ++i) {
    CONFUTE_CHECK(i % width == width - 1 || cells[i] != 7 || cells[i + width + 1] != 7);
  }
}

// The worker dies at some moment after the run, often between two requests.
CONFUTE_PROPERTY(LeavesAThread, (int x)) {
  std::thread([] {
    usleep(150);
    _exit(3);
  }).detach();
  CONFUTE_CHECK_LT(x, 1000);
}

TEST(Shrinks, ThoughWorkersDieBetweenRequests) {
  Laboratory laboratory("LeavesAThread");
  const auto failing = laboratory.FromInput("\xff\xff\xff\x7f");
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    const auto shrunk = laboratory.Shrink(failing, {.seed = seed, .use_redraws = false});
    EXPECT_TRUE(std::is_lteq(CompareSize(shrunk.best, failing.best)));
    EXPECT_GT(shrunk.calls.total, 0);
  }
}

constexpr uint64_t kMagic = 0x1122334455667788;

CONFUTE_PROPERTY(BehindMagic, (uint64_t magic, int a, int b), With<"a">(gen::Integers(0, 1000)),
                 With<"b">(gen::Integers(0, 1000))) {
  CONFUTE_CHECK(magic != kMagic || a * b % 101 != 37);
}

TEST(Shrinks, AScatteredConditionBehindAMagicValue) {
  Laboratory laboratory("BehindMagic");
  // 912 * 955 % 101 is 37.
  const auto failing = laboratory.FromInput("\x88\x77\x66\x55\x44\x33\x22\x11\x90\x03\xbb\x03");
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_EQ(laboratory.Print(laboratory.Shrink(failing, {.seed = seed}).best),
              std::to_string(kMagic) + "; 1; 37");
  }
}

TEST(Shrinks, TheSameWayForTheSameSeed) {
  const auto failing = Laboratory("Product").Find(1);
  const auto first = Laboratory("Product").Shrink(failing, {.seed = 7});
  const auto second = Laboratory("Product").Shrink(failing, {.seed = 7});
  EXPECT_EQ(internal::Encode(first.best), internal::Encode(second.best));
  EXPECT_EQ(first.calls.last_gain, second.calls.last_gain);
}

CONFUTE_PROPERTY(ThreeBytes, (const std::vector<uint8_t>& data), With<"data">(gen::Rest())) {
  auto at = data.begin();
  for (const uint8_t byte : {201, 202, 203}) {
    at = std::find(at, data.end(), byte);
    if (at == data.end()) return;
  }
  CONFUTE_CHECK(false);
}

CONFUTE_PROPERTY(TwoElements, (const std::vector<int16_t>& items)) {
  CONFUTE_CHECK(std::count(items.begin(), items.end(), -2) < 2);
}

// Doubling the size must add calls, and not multiply them.
template <class MakeInput>
void ExpectLogarithmicCalls(std::string_view property, size_t size, std::string_view minimum,
                            MakeInput make_input) {
  Laboratory laboratory(property);
  const auto small =
      laboratory.Shrink(laboratory.FromInput(make_input(size / 256)), {.use_redraws = false});
  const auto large =
      laboratory.Shrink(laboratory.FromInput(make_input(size)), {.use_redraws = false});
  EXPECT_EQ(laboratory.Print(large.best), minimum);
  EXPECT_LT(large.calls.first_fixed_point, small.calls.first_fixed_point + 8 * 12);
}

TEST(Shrinks, AMebibyteInFewCalls) {
  ExpectLogarithmicCalls("ThreeBytes", size_t{1} << 20, "{201, 202, 203}", [](size_t size) {
    std::string input;
    for (size_t i = 0; i < size; ++i) input += static_cast<char>(i * 7 % 199);
    input[size / 7] = '\xc9';
    input[size / 2] = '\xca';
    input[size - size / 9] = '\xcb';
    return input;
  });
}

TEST(Shrinks, ALongListInFewCalls) {
  ExpectLogarithmicCalls("TwoElements", 100'000, "{-2, -2}", [](size_t size) {
    std::string input;
    for (size_t i = 0; i < size; ++i) {
      const bool is_needed = i == size / 3 || i == size - size / 5;
      input += is_needed ? std::string("\x01\xfe\xff")
                         : std::string{'\x01', static_cast<char>(i), '\x07'};
    }
    return input;
  });
}

}  // namespace
}  // namespace confute::testing

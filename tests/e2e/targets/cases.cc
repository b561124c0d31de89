// Properties for the tests of the command line and of shrinking.

#include <confute/confute.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace gen = confute::gen;

volatile int sink = 0;

CONFUTE_PROPERTY(Passes, (int n, const std::string& word), With<"n">(gen::Integers(10, 20)),
                 With<"word">(gen::Text({.min_size = 1, .max_size = 3, .alphabet = "ab"}))) {
  if (n % 2 == 1) sink = n;  // Gives the corpus a reason to grow.
  if (word == "b") sink = 0;
  CONFUTE_CHECK(n >= 10 && n <= 20 && !word.empty());
}

CONFUTE_PROPERTY(Small, (int n)) { CONFUTE_CHECK_LT(n, 100); }

CONFUTE_PROPERTY(Noisy, (int n)) {
  std::puts("noise");
  std::fputs("noise\n", stderr);
  CONFUTE_CHECK_LT(n, 100);
}

CONFUTE_PROPERTY(RejectsAll, (int n)) { CONFUTE_ASSUME(n < sink && n > sink); }

CONFUTE_PROPERTY(FiltersAll, (int n),
                 With<"n">(gen::Filter(gen::Any<int>(), [](int) { return false; }))) {
  sink = n;
}

CONFUTE_PROPERTY(EmptyRange, (confute::Source & s)) {
  sink = s.Draw("n", gen::Integers(5, 1));  // [EmptyRange]
}

CONFUTE_PROPERTY(OddAndEven, (int a)) {
  if (a % 2 != 0) CONFUTE_CHECK(!"odd");  // [odd]
  CONFUTE_CHECK(!"even");                 // [even]
}

namespace {
[[gnu::noinline]] void Die(int code) {
  sink = code;
  std::abort();
}
}  // namespace

CONFUTE_PROPERTY(DiesTwice, (int a)) {
  if (a % 2 != 0) Die(1);
  sink = a;
  if (a >= 2) Die(2);
  sink = 0;
}

CONFUTE_PROPERTY(Flaky, (const std::vector<unsigned>& items)) {
  const size_t different = std::set(items.begin(), items.end()).size();
  if (different >= 3) CONFUTE_CHECK(std::random_device()() % 2 == 0);
}

// Once it has failed, it fails on anything for as long as its process lives.
CONFUTE_PROPERTY(StaysBroken, (int n)) {
  static bool is_broken = false;
  is_broken |= n >= 100;
  CONFUTE_CHECK(!is_broken);
}

// The first check fails only in a process that has run several cases.
CONFUTE_PROPERTY(WearsOut, (int n)) {
  static int runs = 0;
  CONFUTE_CHECK_LT(++runs, 5);
  CONFUTE_CHECK_LT(n, 100);  // [WearsOut]
}

CONFUTE_PROPERTY(FailsLate, (int)) {
  static int runs = 0;
  CONFUTE_CHECK_LT(++runs, 50);  // [FailsLate]
}

// Takes minutes to shrink. It makes the file "shrinking" once a smaller case has failed, and been
// followed by another.
CONFUTE_PROPERTY(Slow, (const std::string& bytes), With<"bytes">(gen::Rest())) {
  static bool has_gained = false;
  if (has_gained) std::fclose(std::fopen("shrinking", "w"));
  usleep(20'000);
  const size_t different = std::set(bytes.begin(), bytes.end()).size();
  has_gained |= different >= 100 && bytes.size() < 1024;
  CONFUTE_CHECK_LT(different, 100);
}

// Smaller cases fail once the file "seen" exists. It then makes the file "shrinking", as Slow does.
CONFUTE_PROPERTY(Worsens, (int x), With<"x">(gen::Integers(0, 2'000'000'000))) {
  static bool has_gained = false;
  if (has_gained) std::fclose(std::fopen("shrinking", "w"));
  const int limit = access("seen", F_OK) == 0 ? 1000 : 1'000'000'000;
  has_gained |= x >= limit && x < 1'000'000'000;
  CONFUTE_CHECK_LT(x, limit);
}

CONFUTE_PROPERTY(Scattered, (int x), With<"x">(gen::Integers(0, 1'000'000))) {
  CONFUTE_CHECK_NE(x % 97, 41);
}

// Cutting bytes off a case of the first bug soon gives the second.
CONFUTE_PROPERTY(TwoChecks, (const std::vector<int>& items)) {
  const auto large = std::count_if(items.begin(), items.end(), [](int n) { return n >= 1000; });
  CONFUTE_CHECK_LT(large, 2);  // [two large]
  CONFUTE_CHECK_NE(items.size(), 1);
}

[[gnu::noinline]] int Price(int count) {
  int price = 10 * count;
  if (count > 50) {
    sink = price;  // [guilty]
    price = -price;
  }
  return price;
}

CONFUTE_PROPERTY(Prices, (int count), With<"count">(gen::Integers(0, 100))) {
  CONFUTE_CHECK_GE(Price(count), 0);
}

CONFUTE_PROPERTY(NullPointer, (bool)) {
  const int* pointer = nullptr;
  CONFUTE_CHECK_NE(pointer, nullptr);
}

CONFUTE_PROPERTY(NullText, (bool)) {
  char text[] = "text";
  char* null = nullptr;
  CONFUTE_CHECK_EQ(null, static_cast<char*>(text));
}

// Each of these compares a size with one that is far beyond libFuzzer's default length.
CONFUTE_PROPERTY(LongText, (const std::string& text)) { CONFUTE_CHECK(text.size() != 1'000'000); }
CONFUTE_PROPERTY(LongList, (const std::vector<int>& all)) { CONFUTE_CHECK(all.size() <= 5000); }
CONFUTE_PROPERTY(LongSet, (const std::set<uint16_t>& all)) { CONFUTE_CHECK(all.size() < 5000); }
CONFUTE_PROPERTY(LongInner, (const std::vector<std::vector<int>>& rows)) {
  for (const std::vector<int>& row : rows) CONFUTE_CHECK(row.size() != 5000);
}
CONFUTE_PROPERTY(LongInRange, (const std::string& text)) {
  CONFUTE_CHECK(text.size() < 70'000 || text.size() > 70'010);
}
CONFUTE_PROPERTY(LongThenMagic, (const std::vector<int>& all, int key)) {
  if (all.size() > 50'000) CONFUTE_CHECK(key != 123456789);
}

// Comparisons of floats give no hints.
CONFUTE_PROPERTY(LongUnseen, (const std::string& text)) {
  const volatile auto size = static_cast<double>(text.size());
  CONFUTE_CHECK(size < 65'536);
}

CONFUTE_PROPERTY(AfterManyDraws, (confute::Source & s)) {
  for (int i = 0; i < 10'000; ++i) s.Draw("pixel", gen::Any<int>());
  CONFUTE_CHECK(!s.Draw("flip", gen::Any<bool>()));
}

CONFUTE_PROPERTY(Widens, (float x)) {
  const volatile double wide = x;
  CONFUTE_CHECK(std::bit_cast<uint32_t>(static_cast<float>(wide)) == std::bit_cast<uint32_t>(x));
}

CONFUTE_PROPERTY(Reals, (float single, double wide)) { sink = single < wide ? 1 : 0; }

// These list their cases in a file.
static void List(const std::string& line) {
  static std::FILE* const file = std::fopen("cases.txt", "w");
  std::fprintf(file, "%s\n", line.c_str());
  std::fflush(file);
}

template <class Range>
static void ListAll(const Range& numbers) {
  std::string line;
  for (const auto number : numbers) line += std::to_string(number) + " ";
  List(line);
}

CONFUTE_PROPERTY(ListsWord, (uint64_t n)) { List(std::to_string(n)); }
CONFUTE_PROPERTY(ListsDouble, (double x)) { List(std::to_string(std::bit_cast<uint64_t>(x))); }
CONFUTE_PROPERTY(ListsText, (const std::string& text)) { ListAll(text); }
CONFUTE_PROPERTY(ListsVector, (const std::vector<int>& all)) { ListAll(all); }
CONFUTE_PROPERTY(ListsSet, (const std::set<int>& all)) { ListAll(all); }
CONFUTE_PROPERTY(ListsDraws, (confute::Source & s)) {
  const int even = s.Draw(gen::Filter(gen::Any<int>(), [](int n) { return n % 2 == 0; }));
  List(std::to_string(even) + (s.Draw(gen::Any<bool>()) ? "+" : "-"));
}
CONFUTE_PROPERTY(ListsDigit, (int n)) {
  CONFUTE_ASSUME(n >= 0 && n <= 9);
  List(std::to_string(n));
}

// Properties for the tests of the command line and of shrinking.

#include <confute/confute.h>
#include <unistd.h>

#include <algorithm>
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

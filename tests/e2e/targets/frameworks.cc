// The assertions of doctest, or with CATCH2 those of Catch2, inside properties. Confute's header
// comes first, which is the harder order.

#include <confute/for_all.h>

#include <iostream>

#if defined(CATCH2) && __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#elif defined(CATCH2)
#include <catch2/catch.hpp>
#else
#include <doctest/doctest.h>
#endif

#if defined(CATCH2)
#define BRANCH SECTION
#else
#define BRANCH SUBCASE
#endif

namespace {

template <class Function>
bool Holds(const Function& function) {
  const auto result = confute::ForAll({.seed = 1, .runs = 200}, function);
  std::cout << result;
  return static_cast<bool>(result);
}

}  // namespace

CONFUTE_PROPERTY(Checks, (uint8_t n)) { CHECK(n < 100); }  // [property]

CONFUTE_PROPERTY(Passes, (uint8_t n)) { CHECK(n / 2 < 128); }

CONFUTE_PROPERTY(Fails, (uint8_t n)) {
  if (n >= 100) FAIL_CHECK("too large");
}

CONFUTE_PROPERTY(Branches, (uint8_t n)) {
  BRANCH("first") {}
  BRANCH("second") { CHECK(n < 100); }
}

TEST_CASE("branches") {
  const auto branching = [](uint8_t n) {
    BRANCH("first") {}
    BRANCH("second") { CHECK(n < 100); }
  };
  CHECK_FALSE(Holds(branching));
  for (const char* name : {"one", "two"}) {
    BRANCH(name) {
      CHECK(Holds([](int n) { CHECK(n + 0L == n); }));
      CHECK_FALSE(Holds([](uint8_t n) { CHECK(n < 100); }));
      CHECK_FALSE(Holds(branching));
    }
  }
  // The framework now passes over every branch that it meets.
  CHECK_FALSE(Holds(branching));
  CHECK(Holds([](int n) { CHECK(n + 0L == n); }));
}

#if defined(GENERATE)
TEST_CASE("generators") {
  const int limit = GENERATE(300, 400);
  CHECK(Holds([&](uint8_t n) { CHECK(n < limit); }));
  CHECK_FALSE(Holds([](uint8_t n) { CHECK(n < GENERATE(300, 100)); }));
}
#endif

#if defined(SKIP)
TEST_CASE("skips") {
  const auto result = confute::ForAll({.exhaust = true}, [](uint8_t n) {
    if (n == 3) SKIP("three");
    CHECK(n != 3);
  });
  CHECK(result.is_proved());
  CHECK(result.passed_cases() == 255);
}
#endif

TEST_CASE("assertions") {
  CHECK_FALSE(Holds([](int n) { CHECK(n < 100); }));  // [check]
  CHECK_FALSE(Holds([](int n) { REQUIRE_FALSE(n == 0); }));
  CHECK_FALSE(Holds([](int n) { CHECK_THROWS(static_cast<void>(n)); }));
  CHECK_FALSE(Holds([](bool fails) {
    if (fails) FAIL_CHECK("told to");
  }));
  CHECK(Holds([](int n) {
    INFO("n is " << n);
    WARN(false);
    CHECK_FALSE(n + 0L != n);
  }));
}

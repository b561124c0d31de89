// Each test is a property that fails, and the text of its explanation.

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <optional>

#include "tests/quality/laboratory.h"

namespace confute::testing {
namespace {

void ExpectExplanation(std::string_view property, std::string_view text) {
  Laboratory laboratory(property);
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    EXPECT_EQ(laboratory.Explain(laboratory.Find(seed), seed), text) << "seed " << seed;
  }
}

#define EXPLAINS_AS(text, name, ...)                       \
  TEST(Explains, name) { ExpectExplanation(#name, text); } \
  CONFUTE_PROPERTY(name, __VA_ARGS__)

EXPLAINS_AS(R"((
    x = 0,  // or any other generated value
    y = 0,
)
)",
            OneArgumentMatters, (int x, int y)) {
  CONFUTE_CHECK(y != 0) << x;
}

EXPLAINS_AS(R"((
    a = 0,  // fails for all tried in [-2147483648, 0]
    b = 1,  // fails for all tried in [1, 2147483647]
)
)",
            IntsMustDiffer, (int a, int b)) {
  CONFUTE_CHECK_EQ(a, b);
}

EXPLAINS_AS(R"((
    a = 10,  // must equal b
    b = 10,  // must equal a
)
)",
            IntsMustBeEqual, (int a, int b)) {
  CONFUTE_CHECK(a < 10 || a != b);
}

EXPLAINS_AS(R"((
    a = "0",  // must equal b
    other = "",  // or any other generated value
    b = "0",  // must equal a
)
)",
            StringsMustBeEqual,
            (const std::string& a, const std::string& other, const std::string& b)) {
  CONFUTE_CHECK(a.empty() || a != b) << other;
}

EXPLAINS_AS(R"((
    n = 900,  // fails for all tried in [900, 1000]
)
)",
            Threshold, (int n), With<"n">(gen::Integers(0, 1000))) {
  CONFUTE_CHECK_LT(n, 900);
}

EXPLAINS_AS(R"((
    x = 1.5,  // fails for all tried in [1.1, 1.6]
)
)",
            FloatInterval, (double x), With<"x">(gen::Floats(0.0, 2.0))) {
  CONFUTE_CHECK(x < 1.1 || x > 1.6);
}

EXPLAINS_AS(R"((
    x = 1,  // fails for all tried in [1, 6]
)
)",
            RangeWithHoles, (int x)) {
  CONFUTE_CHECK_EQ(x % 7, 0);
}

EXPLAINS_AS(R"((
    x = 0,  // fails for all tried in [-2147483648, 2147483646]
)
)",
            OnlyABoundPasses, (int x)) {
  CONFUTE_CHECK_EQ(x, INT_MAX);
}

EXPLAINS_AS(R"((
    is_on = true,
    a = 0,
)
)",
            AnotherFailureVetoes, (bool is_on, int a)) {
  if (!is_on || (a % 2 != 0 && a != -1 && a != 1)) return;
  CONFUTE_CHECK(a % 2 == 0);
  CONFUTE_CHECK(a % 2 != 0);
}

EXPLAINS_AS(R"((
    constant = 5,
    single = 3,
    x = false,  // or any other generated value
)
)",
            OneValueIsNotFree, (int constant, int single, bool x), With<"constant">(gen::Just(5)),
            With<"single">(gen::Integers(3, 3))) {
  CONFUTE_CHECK(constant == single) << x;
}

EXPLAINS_AS(R"((
    a = false,  // or any other generated value
    b = false,  // or any other generated value
)
one at a time
)",
            FreeOnlyApart, (bool a, bool b)) {
  CONFUTE_CHECK(a && b);
}

EXPLAINS_AS(R"((
    n = 100,  // fails for all tried in [100, 126]
)
)",
            SparseHoles, (int n)) {
  CONFUTE_CHECK(n < 100 || n % 64 == 63);
}

EXPLAINS_AS(R"((
    a = 10,
    b = 10,
)
)",
            MultiplesNeedNotBeEqual, (int a, int b), With<"a">(gen::Integers(10, 99)),
            With<"b">(gen::Integers(10, 99))) {
  CONFUTE_CHECK_NE(a % b, 0);
}

EXPLAINS_AS(R"((
    path = "/",
)
)",
            ALongTailPasses, (const std::string& path)) {
  CONFUTE_CHECK(!path.starts_with('/') || path.size() >= 100);
}

struct Config {
  std::string host;
  std::optional<uint16_t> port;
  std::vector<int> weights;
};

EXPLAINS_AS(R"((
    config = {.host = "", .port = 0, .weights = {0, 5}},
        // config.host = "", or any other generated value
        // config.port is made from 0, or any other generated value
        // config.weights[0] = 0, or any other generated value
        // config.weights[1] = 5, fails for all tried in [5, 2147483647]
)
together
)",
            FieldsAndElements, (const Config& config)) {
  CONFUTE_CHECK(!config.port || config.weights.size() < 2 || config.weights[1] < 5);
}

EXPLAINS_AS(R"((
    text = "b0000",  // anything may follow its first 1 byte
)
)",
            TailOfAString, (const std::string& text),
            With<"text">(gen::Text({.min_size = 5, .alphabet = "0ab"}))) {
  CONFUTE_CHECK_NE(text[0], 'b');
}

EXPLAINS_AS(R"((
    text = "000",  // only its length matters
)
)",
            LengthOfAString, (const std::string& text)) {
  CONFUTE_CHECK_NE(text.size(), 3);
}

using Nested = std::variant<int, std::string, std::vector<std::variant<bool, std::vector<int>>>>;

EXPLAINS_AS(R"((
    before = {},  // or any other generated value
    key = 3,
    after = 0,  // or any other generated value
)
together
)",
            SpansThatChangeShape, (const std::vector<Nested>& before, int key, const Nested& after),
            With<"key">(gen::Integers(0, 9))) {
  CONFUTE_CHECK(key != 3) << before.size() << after.index();
}

EXPLAINS_AS(R"((
    has_extra = false,  // or any other generated value
    key = 3,
)
)",
            DrawsThatComeAndGo, (Source & s)) {
  if (s.Draw("has_extra", gen::Any<bool>())) s.Draw("extra", gen::Text());
  CONFUTE_CHECK_NE(s.Draw("key", gen::Integers(0, 9)), 3);
}

class Port {
 public:
  explicit Port(int number) : number_(number) {}
  int number() const { return number_; }

 private:
  int number_;
};

TEST(Explains, WhatCannotBePrintedShowsItsDraws) {
  Laboratory laboratory("HiddenPorts");
  const std::string text = laboratory.Explain(laboratory.Find(1), 1);
  EXPECT_NE(text.find("// ports[29] is made from 8\n"), std::string::npos) << text;
  EXPECT_NE(text.find("// listed is made from listed 1\n"), std::string::npos) << text;
}
CONFUTE_PROPERTY(HiddenPorts, (const std::array<Port, 30>& ports, Port listed),
                 With<"ports">(gen::Arrays<30>(gen::Construct<Port>(gen::Integers(0, 9)))),
                 With<"listed">(gen::Elements({Port(1), Port(2)}))) {
  CONFUTE_CHECK(ports[29].number() != 8 || listed.number() != 2);
}

}  // namespace
}  // namespace confute::testing

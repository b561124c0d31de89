// Each test is a property that fails, and the text of its explanation.

#include <confute/confute.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <optional>
#include <regex>

#include "engine/codec/encoder.h"
#include "engine/explain/explainer.h"
#include "engine/run/registry.h"
#include "engine/support/files.h"
#include "engine/support/random.h"
#include "tests/quality/laboratory.h"

namespace confute::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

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
            AnotherFailureRefutesANote, (bool is_on, int a)) {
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
        // |b0000|
        //  ^....
        // ^ must be as it is   . any value
        // passes as "00000"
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

EXPLAINS_AS(R"((
    is_on = true,
    v = {0, 0, 0, 0, 0, 0, 0, 0},
)
)",
            OnlyARisingListPasses, (bool is_on, const std::vector<int>& v),
            With<"v">(gen::Vectors(gen::Any<int>(), {.min_size = 8}))) {
  CONFUTE_CHECK(!is_on ||
                std::adjacent_find(v.begin(), v.end(), std::greater_equal<>()) == v.end());
}

EXPLAINS_AS(R"((
    text = "",
    flag = false,  // or any other generated value
)
)",
            NothingIsKnownToPass, (const std::string& text, bool flag)) {
  CONFUTE_CHECK(std::count(text.begin(), text.end(), '-') == 40 && text.size() == 40) << flag;
}

std::string Quoted(Source& s) { return '"' + s.Draw(gen::Text({.min_size = 1})) + '"'; }

TEST(Explains, APrefixNeedNotBeEqual) {
  Laboratory laboratory("APrefixNeedNotBeEqual");
  EXPECT_THAT(laboratory.Explain(laboratory.Find(1), 1), Not(HasSubstr("must equal")));
}
CONFUTE_PROPERTY(APrefixNeedNotBeEqual, (const std::string& key, const std::string& pattern),
                 With<"key">(Quoted), With<"pattern">(Quoted)) {
  CONFUTE_CHECK(!key.starts_with(pattern.substr(0, pattern.size() - 1)));
}

std::string Sums(Source& s) {
  const auto number = gen::Map(gen::Integers(0, 9), [](int n) { return std::to_string(n); });
  const auto sum = [](Source& s) {
    const std::string left = s.Draw("left", Sums);
    return "(" + left + "+" + s.Draw("right", Sums) + ")";
  };
  return s.Draw(gen::LeafOrBranch(number, sum, {.max_size = 10}));
}

// Any number fails on the left, but no sum does.
TEST(Explains, NoNoteOnALeafOfARule) {
  Laboratory laboratory("NoNoteOnALeafOfARule");
  const std::string text = laboratory.Explain(laboratory.Find(1), 1);
  EXPECT_THAT(text, Not(ContainsRegex("left[^\n]*any other")));
  EXPECT_THAT(text, HasSubstr("right = \"0\", or any other generated value"));
}
CONFUTE_PROPERTY(NoNoteOnALeafOfARule, (const std::string& sum), With<"sum">(Sums)) {
  CONFUTE_CHECK(sum[0] != '(' || sum[1] == '(');
}

TEST(Explains, AKnownInputRefutesANote) {
  Laboratory laboratory("OneWordPasses");
  const internal::ShrunkFailure shrunk = laboratory.Shrink(laboratory.Find(1), {.seed = 1});
  const internal::Tree tree(shrunk.best);
  const std::vector<internal::NodeId> arguments = tree.Children(internal::kNoNode);
  // The file also differs in `is_on`, so it refutes the note only once its word is tried alone.
  const std::string files[] = {::testing::TempDir() + "known-" + std::to_string(getpid())};
  internal::WriteFileAtomically(
      files[0],
      internal::Encode(
          internal::Edit(tree).Set(arguments[0], 0).SetText(arguments[1], "sesame").Build()));

  const auto& properties = internal::Properties();
  const auto runner = internal::StartRunner(*std::find_if(
      properties.begin(), properties.end(),
      [](const auto& property) { return std::string_view(property.name) == "OneWordPasses"; }));
  const internal::SameFailure goal(shrunk.failure);
  const auto values = runner->RunCase(shrunk.best, {.describe = true}).values;
  EXPECT_TRUE(internal::Explain(*runner, goal, shrunk, values, {}).notes[arguments[1]].is_free);
  EXPECT_FALSE(internal::Explain(*runner, goal, shrunk, values, {.known_files = files})
                   .notes[arguments[1]]
                   .is_free);
  unlink(files[0].c_str());
}
CONFUTE_PROPERTY(OneWordPasses, (bool is_on, const std::string& word)) {
  CONFUTE_CHECK(!is_on || internal::HashBytes(word) == internal::HashBytes("sesame"));
}

constexpr int kLastSmallNumber = 299;

struct SmallCase {
  int a;
  std::vector<int> list;
  int b;
};

std::vector<std::vector<int>> AllSmallLists() {
  std::vector<std::vector<int>> lists = {{}};
  for (size_t i = 0; lists[i].size() < 4; ++i) {
    for (int item = 0; item <= 3; ++item) {
      lists.push_back(lists[i]);
      lists.back().push_back(item);
    }
  }
  return lists;
}

// The predicate with this seed: a few conditions, which must all hold.
bool FailsUnder(uint64_t seed, const SmallCase& c) {
  internal::Random random(seed);
  uint64_t list = 1;
  for (const int item : c.list) list = 4 * list + item;
  for (uint64_t count = 1 + random.Below(3); count > 0; --count) {
    const int number = random.OneIn(2) ? c.a : c.b;
    const auto constant = static_cast<int>(random.Below(200));
    const uint64_t salt = random.Next();
    const bool conditions[] = {number >= constant,
                               number != constant,
                               internal::Mix(salt + number) % 200 != 0,
                               internal::Mix(salt + list) % 200 != 0,
                               c.list.size() >= 2,
                               c.a == c.b,
                               c.a == c.b || number == 100 + constant,
                               c.a + c.b != constant};
    if (!conditions[random.Below(std::size(conditions))]) return false;
  }
  return true;
}

uint64_t predicate_seed = 0;

CONFUTE_PROPERTY(GeneratedPredicate, (int a, const std::vector<int>& list, int b),
                 With<"a">(gen::Integers(0, kLastSmallNumber)),
                 With<"list">(gen::Vectors(gen::Integers(0, 3), {.max_size = 4})),
                 With<"b">(gen::Integers(0, kLastSmallNumber))) {
  CONFUTE_CHECK(!FailsUnder(predicate_seed, {a, list, b}));
}

void CheckNoteOnNumber(const SmallCase& shrunk, int SmallCase::*number, const std::string& note) {
  const auto count_failures = [&](int lo, int hi) {
    SmallCase varied = shrunk;
    int count = 0;
    for (varied.*number = lo; varied.*number <= hi; ++(varied.*number))
      count += FailsUnder(predicate_seed, varied) ? 1 : 0;
    return count;
  };
  const int failures = count_failures(0, kLastSmallNumber);
  EXPECT_EQ(note.ends_with("any other generated value"), failures == kLastSmallNumber + 1);
  EXPECT_TRUE(note.find("must equal") == std::string::npos || failures == 1);
  if (std::smatch range; std::regex_search(note, range, std::regex(R"(\[(\d+), (\d+)\])"))) {
    const int lo = std::stoi(range[1]);
    const int hi = std::stoi(range[2]);
    EXPECT_EQ(count_failures(lo, hi), hi - lo + 1);
  }
}

TEST(Explains, AsBruteForceDoes) {
  const std::regex call(
      R"(a = (\d+),(.*)\n *list = \{(.*)\},(.*)\n(?:.*//.*\n)*? *b = (\d+),(.*))");
  for (predicate_seed = 1; predicate_seed <= 40; ++predicate_seed) {
    Laboratory laboratory("GeneratedPredicate");
    const std::string text = laboratory.Explain(laboratory.Find(1), 1);
    SCOPED_TRACE("predicate " + std::to_string(predicate_seed) + text);
    std::smatch match;
    ASSERT_TRUE(std::regex_search(text, match, call));
    SmallCase shrunk = {std::stoi(match[1]), {}, std::stoi(match[5])};
    for (const char c : match.str(3)) {
      if (c != ',' && c != ' ') shrunk.list.push_back(c - '0');
    }
    CheckNoteOnNumber(shrunk, &SmallCase::a, match[2]);
    CheckNoteOnNumber(shrunk, &SmallCase::b, match[6]);
    const std::vector<std::vector<int>> lists = AllSmallLists();
    EXPECT_EQ(match.str(4).ends_with("any other generated value"),
              std::all_of(lists.begin(), lists.end(), [&](const std::vector<int>& list) {
                return FailsUnder(predicate_seed, {shrunk.a, list, shrunk.b});
              }));
  }
}

}  // namespace
}  // namespace confute::testing

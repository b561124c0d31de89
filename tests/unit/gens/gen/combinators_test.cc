#include <confute/fmt.h>
#include <confute/gen/functions.h>

#include <algorithm>

#include "absl/random/bit_gen_ref.h"
#include "absl/random/distributions.h"
#include "engine/invert/seeds.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "tests/unit/gens/gen/reach.h"

namespace confute::internal {
namespace {

class Port {
 public:
  explicit Port(int number) : number_(number) {}
  int number() const { return number_; }

 private:
  int number_;
};

struct Listener {
  Port port;
  std::vector<int8_t> backlog;
};

struct Stringified {
  template <class Sink>
  friend void AbslStringify(Sink& sink, const Stringified& /*value*/) {
    sink.Append("a\n");
    sink.Append(2, 'b');
  }
};

struct Formatted {};

}  // namespace
}  // namespace confute::internal

template <>
struct confute::DefaultGenerator<confute::internal::Port> {
  static auto Get() { return gen::Construct<internal::Port>(gen::Integers(80, 81)); }
};

template <>
struct confute::ValuePrinter<confute::internal::Port> {
  static std::string Print(const internal::Port& port) { return std::to_string(port.number()); }
};

template <>
struct fmt::formatter<confute::internal::Formatted> : fmt::formatter<int> {
  auto format(confute::internal::Formatted /*value*/, format_context& context) const {
    return fmt::formatter<int>::format(42, context);
  }
};

namespace confute::internal {
namespace {

TEST(Hooks, ApplyWhereverTheTypeAppears) {
  EXPECT_EQ(
      Domain(gen::Structs<Listener>(With<"backlog">(gen::Vectors(gen::Just(int8_t{1}), {1, 1})))),
      "{.port = 80, .backlog = {1}} {.port = 81, .backlog = {1}}");
  EXPECT_EQ(Printed(std::pair(Stringified(), Formatted())), R"({a\nbb, 42})");
}

TEST(Weighted, KeepsToItsWeightsAndStoresOnlyTheIndex) {
  const Sampler coin = gen::Weighted({9, 1}, gen::Just(0), gen::Just(1));
  int rare = 0;
  for (uint64_t seed = 1; seed < 2000; seed += 2) rare += coin.Sample(seed) == "1" ? 1 : 0;
  EXPECT_NEAR(rare, 100, 40);
  EXPECT_EQ(coin.From("\1"), "1");
}

TEST(FlatMap, DrawsFromWhatTheFirstValueMakes) {
  EXPECT_EQ(Domain(gen::FlatMap(gen::Integers(1, 2),
                                [](int n) { return gen::Integers(10 * n, 11 * n); })),
            "10 11 20 21 22");
}

TEST(Elements, OfALiteralLeavesOutItsEnd) {
  EXPECT_EQ(Domain(gen::Elements("ab")), "'a' 'b'");
  EXPECT_EQ(Domain(gen::Elements({'a', '\0'})), R"('\0' 'a')");
}

std::string Brackets(Source& s);
std::string Parentheses(Source& s) {
  const auto twice = [](Source& s) {
    const std::string left = s.Draw(Brackets);
    return "(" + left + s.Draw(Brackets) + ")";
  };
  return s.Draw(gen::LeafOrBranch(gen::Just(""), twice, {.max_size = 3}));
}
std::string Brackets(Source& s) {
  const auto once =
      gen::Map(Parentheses, [](const std::string& inner) { return "[" + inner + "]"; });
  return s.Draw(gen::LeafOrBranch(gen::Just(""), once));
}

TEST(Recursion, SharesOneBudget) {
  EXPECT_EQ(Domain(Parentheses), R"x("" "()" "([()])" "([])" "([][])")x");
  const auto nest = [](const Gen<int>& inner) {
    return gen::Map(
        inner, [](int depth) { return depth + 1; }, [](int depth) { return depth - 1; });
  };
  const auto depths = gen::Recursive(gen::Just(0), nest, {.max_depth = 3});
  EXPECT_EQ(Domain(depths), "0 1 2 3");
  EXPECT_EQ(LostInInversion(depths), "");
  EXPECT_EQ(Refusal(depths, -1), ": it is nested too deeply");
}

TEST(Functions, ArePure) {
  const auto calls = [](Source& s) {
    const auto f = s.Draw(gen::Functions<int(const std::string&)>(gen::Integers(0, 1)));
    return std::vector{f("a"), f("b"), std::function(f)("a")};
  };
  EXPECT_EQ(Domain(calls), "{0, 0, 0} {0, 1, 0} {1, 0, 1} {1, 1, 1}");
}

TEST(Loop, KeepsLaterDrawsInPlaceAfterABreak) {
  const auto turns = [](Source& s) {
    std::vector<int> values;
    for (Loop loop(s, "turns", {.max_size = 2}); loop.Next();) {
      if (values.emplace_back(s.Draw(gen::Integers(0, 1))) == 1) break;
    }
    values.push_back(s.Draw(gen::Integers(5, 6)));
    return values;
  };
  EXPECT_EQ(Domain(turns),
            "{0, 0, 5} {0, 0, 6} {0, 1, 5} {0, 1, 6} {0, 5} {0, 6} {1, 5} {1, 6} {5} {6}");
}

const Property& Named(std::string_view name) {
  return *std::find_if(Properties().begin(), Properties().end(),
                       [&](const Property& property) { return property.name == name; });
}

int rolled = 0;
CONFUTE_PROPERTY(Rolls, (absl::BitGenRef bits)) { rolled = absl::Uniform(bits, 0, 6); }

TEST(BitGenRef, IsSteeredByTheInput) {
  Decoder high("\xff\xff\xff\xff\xff\xff\xff\xff");
  Record(Named("Rolls"), high);
  EXPECT_EQ(rolled, 5);
  EXPECT_TRUE(Named("Rolls").draws_in_body);
}

struct Box {
  std::vector<int8_t> sides;
};

CONFUTE_PROPERTY(Seeded, (std::string_view, Source&, const Box&, int64_t level),
                 With<"level">(gen::Integers(0, 9))) {
  static_cast<void>(level);
}
CONFUTE_SEED(Seeded, "ab", {.sides = {7}}, 3);
CONFUTE_SEEDS(Seeded, std::vector{std::tuple(std::string("c"), Box(), 9)});

CONFUTE_PROPERTY(
    BadlySeeded, ([[maybe_unused]] const Box& box),
    With<"box">(gen::Structs<Box>(With<"sides">(gen::Vectors(gen::Integers<int8_t>(0, 9)))))) {}
CONFUTE_SEED(BadlySeeded, {{1, 12}});

TEST(Seeds, BecomeInputs) {
  using namespace std::string_literals;
  EXPECT_EQ(SeedInputs(Named("Seeded")), (std::vector{"\2ab\1\7\0\3"s, "\1c\0\11"s}));
}

TEST(Seeds, OutsideTheirGeneratorSayWhy) {
  try {
    SeedInputs(Named("BadlySeeded"));
    FAIL();
  } catch (const Error& error) {
    EXPECT_TRUE(std::string_view(error.what())
                    .ends_with("is not a case of BadlySeeded: box.sides[1]: 12 is not in [0, 9]"))
        << error.what();
  }
  const auto doubled = gen::Map(
      gen::Integers(0, 9), [](int x) { return 2 * x; }, [](int x) { return x / 2; });
  EXPECT_EQ(Refusal(doubled, 3), ": 3 is not what gen::Map makes of its inverse");
  EXPECT_EQ(Refusal(gen::OneOf(doubled, gen::Just(3)), 3), "accepted");
}

TEST(CombinatorsDeathTest, AWeightMustBePositive) {
  EXPECT_MISUSE(gen::Weighted({1, 0}, gen::Just(0), gen::Just(1)), "from 1 to 4294967295, not 0");
}

}  // namespace
}  // namespace confute::internal

// Shrinks one problem's failures, and prints one line of tab-separated figures for each seed.
//
//   shrink_challenge PROBLEM SEEDS random|large both|passes|redraws
//   shrink_challenge            (lists the problems, each with its group and its minimum)

#include <confute/confute.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "engine/choice/size.h"
#include "engine/codec/encoder.h"
#include "tests/quality/challenge.h"
#include "tests/quality/laboratory.h"

namespace confute::testing {
namespace {

// Problems whose failures lie far apart, so that no small step leads from one to the next.
constexpr Problem kScattered[] = {
    {"Remainder", "41"},
    {"Product", "1; 37"},
    {"BehindMagic", "1234605616436508552; 1; 37"},
};

CONFUTE_PROPERTY(Remainder, (int x), With<"x">(gen::Integers(0, 1'000'000))) {
  CONFUTE_CHECK_NE(x % 97, 41);
}

CONFUTE_PROPERTY(Product, (int a, int b), With<"a">(gen::Integers(0, 1000)),
                 With<"b">(gen::Integers(0, 1000))) {
  CONFUTE_CHECK_NE(a * b % 101, 37);
}

CONFUTE_PROPERTY(BehindMagic, (uint64_t magic, int a, int b), With<"a">(gen::Integers(0, 1000)),
                 With<"b">(gen::Integers(0, 1000))) {
  CONFUTE_CHECK(magic != 0x1122334455667788 || a * b % 101 != 37);
}

// Chance never finds the magic value, so it is put in front of a failure of Product.
std::string InputBehindMagic(uint64_t seed, Start start) {
  return "\x88\x77\x66\x55\x44\x33\x22\x11" +
         internal::Encode(Laboratory("Product").Find(seed, start).best);
}

void List(std::string_view group, std::span<const Problem> problems) {
  for (const Problem& problem : problems) {
    std::cout << problem.property << '\t' << group << '\t' << problem.minimum << '\n';
  }
}

void Measure(std::string_view problem, uint64_t seeds, Start start, std::string_view parts) {
  Laboratory laboratory(problem);
  for (uint64_t seed = 1; seed <= seeds; ++seed) {
    const auto finding = problem == "BehindMagic"
                             ? laboratory.FromInput(InputBehindMagic(seed, start))
                             : laboratory.Find(seed, start);
    const auto shrunk = laboratory.Shrink(
        finding,
        {.seed = seed,
         .passes = parts == "redraws" ? internal::PassScope::kNone : internal::PassScope::kAny,
         .use_redraws = parts != "passes"});
    std::cout << laboratory.Print(shrunk.best) << '\t' << shrunk.calls.first_fixed_point << '\t'
              << shrunk.calls.last_gain << '\t' << shrunk.calls.total << '\t'
              << Length(finding.best) << '\n';
  }
}

}  // namespace
}  // namespace confute::testing

int main(int argc, char** argv) {
  using namespace confute::testing;  // NOLINT(google-build-using-namespace)
  if (argc == 1) {
    List("challenge", kChallenge);
    List("scattered", kScattered);
    return 0;
  }
  if (argc != 5) return 2;
  const Start start = std::string_view(argv[3]) == "large" ? Start::kLarge : Start::kRandom;
  Measure(argv[1], std::strtoull(argv[2], nullptr, 10), start, argv[4]);
}

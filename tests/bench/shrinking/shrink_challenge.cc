// Runs the shrinking challenge, and prints one line of tab-separated figures for each run.
//
//   shrink_challenge SEEDS random|large both|passes|redraws [PROBLEM]

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "tests/quality/challenge.h"
#include "tests/quality/laboratory.h"

int main(int argc, char** argv) {
  using namespace confute::testing;  // NOLINT(google-build-using-namespace)
  if (argc < 4) return 2;
  const uint64_t seeds = std::strtoull(argv[1], nullptr, 10);
  const Start start = std::string_view(argv[2]) == "large" ? Start::kLarge : Start::kRandom;
  const std::string_view parts = argv[3];
  for (const Problem& problem : kChallenge) {
    if (argc > 4 && problem.property != argv[4]) continue;
    Laboratory laboratory(problem.property);
    for (uint64_t seed = 1; seed <= seeds; ++seed) {
      const auto finding = laboratory.Find(seed, start);
      const auto shrunk = laboratory.Shrink(
          finding,
          {.seed = seed, .use_passes = parts != "redraws", .use_redraws = parts != "passes"});
      const std::string result = laboratory.Print(shrunk.best);
      std::cout << problem.property << '\t' << (result == problem.minimum) << '\t'
                << shrunk.calls.first_fixed_point << '\t' << shrunk.calls.last_gain << '\t'
                << shrunk.calls.total << '\t' << Length(finding.best) << '\t' << result << '\n';
    }
  }
}

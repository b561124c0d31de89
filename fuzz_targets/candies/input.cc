// A row of candies has a sweetness for each. `U i v` changes one, and `Q l r` scores a stretch: the
// first candy, minus twice the second, plus three times the third, and so on. A solution prints the
// sum of each test's scores. From the top of the checkout:
//
//   ./run example candies --test-dir /tmp/candies --correct-code fuzz_targets/candies/correct.cc
//       --user-code fuzz_targets/candies/stale_update.cc

#include <confute/gen/contest.h>
#include <confute/stress.h>

namespace gen = confute::gen;

constexpr int kMaxLargeTests = 6;

CONFUTE_INPUT(confute::Source& s, confute::Lines& out) {
  const auto sweetness = gen::Integers(1, 100);
  const int tests = s.Draw("T", gen::Sizes(1, 100));
  out.Line(tests);

  int large_tests = 0;
  const auto count = static_cast<size_t>(tests);
  for (confute::Loop loop(s, "tests", {count, count}); loop.Next();) {
    const bool may_be_large = large_tests < kMaxLargeTests;
    const auto candies =
        s.Draw("candies", gen::Many(sweetness, {1, may_be_large ? 200'000U : 300U}));
    const auto queries =
        s.Draw("queries",
               gen::Queries({.hi = std::ssize(candies), .max_size = may_be_large ? 100'000U : 300U},
                            gen::PointQuery("U", sweetness), gen::RangeQuery("Q")));
    if (candies.size() > 300 || queries.size() > 300) ++large_tests;

    out.Line(candies.size(), queries.size());
    out.Line(candies);
    out.Each(queries);
  }
}

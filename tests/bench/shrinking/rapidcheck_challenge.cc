// The challenge under RapidCheck. For each seed that finds a failure, prints the shrunk values and
// the calls after the first failure: up to the last gain, and in all.
//
//   rapidcheck_challenge PROBLEM SEEDS

#include <rapidcheck.h>

#include <climits>
#include <iostream>
#include <tuple>

#include "tests/bench/shrinking/rival_challenge.h"

namespace confute::testing {
namespace {

namespace gen = rc::gen;
using rc::Gen;

constexpr int kMaxCasesToFind = 1'000'000;

// Inclusive, and whole at every size: inRange alone keeps to the low end in early cases.
Gen<int> Between(int lo, int hi) {
  return gen::cast<int>(gen::resize(rc::kNominalSize, gen::inRange<int64_t>(lo, int64_t{hi} + 1)));
}

Gen<Ints> CountedLists() {
  return gen::mapcat(Between(1, 100),
                     [](int count) { return gen::container<Ints>(count, Between(0, 1000)); });
}

Gen<Shorts> SmallSums() {
  // A container's size bounds its length, and would narrow its elements too.
  const auto elements = gen::resize(rc::kNominalSize, gen::arbitrary<int16_t>());
  return gen::suchThat(gen::resize(10, gen::container<Shorts>(elements)), HasSmallSum);
}

Gen<Expression> Expressions(int depth) {
  Gen<Expression> literals = gen::map(gen::arbitrary<int>(), [](int literal) {
    return Expression{0, literal, {}};
  });
  if (depth == 0) return literals;
  const Gen<Expression> operands = Expressions(depth - 1);
  const auto operations = [&](char operation) {
    return gen::apply(
        [operation](const Expression& left, const Expression& right) {
          return Expression{operation, 0, {left, right}};
        },
        operands, operands);
  };
  return gen::oneOf(literals, operations('+'), operations('/'));
}

Gen<Heap> HeapsFrom(int least_key, int budget) {
  if (budget == 0) return gen::just(Heap());
  return gen::exec([=] {
    if (!*gen::arbitrary<bool>()) return Heap();
    const int key = *Between(least_key, INT_MAX);
    Heap left = *HeapsFrom(key, budget / 2);
    return MakeHeap(key, left, *HeapsFrom(key, budget / 2));
  });
}

Gen<Heap> Heaps() {
  return gen::mapcat(Between(0, 20), [](int budget) { return HeapsFrom(INT_MIN, budget); });
}

template <class Test, class... T>
void Measure(uint64_t seeds, Test test, const Gen<T>&... generators) {
  // One tuple, as for a property's parameters. Values picked in turn would shrink only in turn.
  const Gen<std::tuple<T...>> arguments = gen::tuple(generators...);
  for (uint64_t seed = 1; seed <= seeds; ++seed) {
    std::string best;
    uint64_t calls = 0;
    uint64_t last_gain = 0;
    const auto body = [&] {
      const std::tuple<T...> values = *arguments;
      if (!best.empty()) ++calls;
      const Result result = std::apply(test, values);
      RC_PRE(result != Result::kDiscard);
      if (result == Result::kPass) return true;
      // RapidCheck takes every candidate that fails.
      std::string shown = std::apply([](const T&... each) { return ShowAll(each...); }, values);
      if (shown != best) last_gain = calls;
      best = std::move(shown);
      return false;
    };
    rc::detail::checkTestable(body, rc::detail::TestMetadata(),
                              rc::detail::TestParams{.seed = seed, .maxSuccess = kMaxCasesToFind});
    if (!best.empty()) std::cout << best << '\t' << last_gain << '\t' << calls << '\n';
  }
}

bool MeasureProblem(std::string_view problem, uint64_t seeds) {
  const auto run = [&](std::string_view name, auto test, const auto&... generators) {
    if (name == problem) Measure(seeds, test, generators...);
    return name == problem;
  };
  const Gen<Ints> ints = gen::arbitrary<Ints>();
  const Gen<Lists> lists = gen::arbitrary<Lists>();
  const Gen<Shorts> shorts = SmallSums();
  const Gen<int> positives = gen::positive<int>();
  return run("Reverse", Reverse, ints) || run("Distinct", Distinct, ints) ||
         run("LargeUnion", LargeUnion, lists) || run("NestedLists", NestedLists, lists) ||
         run("LengthList", LengthList, CountedLists()) ||
         run("Bound5", Bound5, shorts, shorts, shorts, shorts, shorts) ||
         run("Calculator", Calculator, Expressions(kMaxExpressionDepth)) ||
         run("Coupling", Coupling, gen::container<Ints>(Between(0, 10))) ||
         run("Deletion", Deletion, ints, Between(0, 10)) ||
         run("DiffZero", DiffZero, positives, positives) ||
         run("DiffSmall", DiffSmall, positives, positives) ||
         run("DiffOne", DiffOne, positives, positives) || run("BinHeap", BinHeap, Heaps());
}

}  // namespace
}  // namespace confute::testing

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  return confute::testing::MeasureProblem(argv[1], std::strtoull(argv[2], nullptr, 10)) ? 0 : 2;
}

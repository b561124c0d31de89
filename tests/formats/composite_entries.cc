#include <confute/gen/arrangements.h>
#include <confute/gen/functions.h>
#include <confute/gen/pointers.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "tests/formats/catalog.h"

namespace confute::catalog {
namespace {

struct Server {
  std::string host;
  uint16_t port;
  std::optional<bool> is_up;
};

struct Family {
  int8_t age;
  std::vector<Family> children;
};

auto Digits() { return gen::Integers(0, 9); }
auto IsDigit() { return Between(0, 9); }

bool AreDistinct(const std::vector<int>& values) {
  return std::set(values.begin(), values.end()).size() == values.size();
}

int CountBranches(Source& s) {
  const auto branch = [](Source& inner) {
    const int left = inner.Draw("left", CountBranches);
    return 1 + left + inner.Draw("right", CountBranches);
  };
  return s.Draw(gen::LeafOrBranch(gen::Just(0), branch, {.max_size = 6}));
}

std::vector<int> DrawInALoop(Source& s) {
  std::vector<int> digits;
  for (Loop loop(s, "turns", {.max_size = 5}); loop.Next();) {
    digits.push_back(s.Draw("digit", Digits()));
    if (digits.back() == 9) break;
  }
  return digits;
}

std::vector<int> CallAFunction(Source& s) {
  const auto function = s.Draw("function", gen::Functions<int(int)>(Digits()));
  return {function(1), function(2), function(1)};
}

}  // namespace

std::vector<Entry> CompositeEntries() {
  const std::vector<int> four = {1, 2, 3, 4};
  const auto to_text = [](int digit) { return std::to_string(digit); };
  const auto bracketed = [](auto inner) {
    return gen::Map(gen::Pairs(inner, inner),
                    [](const auto& pair) { return "(" + pair.first + pair.second + ")"; });
  };
  return {
      Make("Vectors", gen::Vectors(Digits(), {.min_size = 2, .max_size = 6}),
           Sized(2, 6, IsDigit())),
      Make("NestedVectors", gen::Any<std::vector<std::vector<int16_t>>>()),
      Make("VectorOfBools", gen::Any<std::vector<bool>>()),
      Make("Arrays", gen::Arrays<3>(Digits()), Sized(3, 3, IsDigit())),
      Make("Sets", gen::Containers<std::set<int>>(Digits(), {.min_size = 4}),
           Sized(4, 10, IsDigit())),
      Make("UnorderedSets", gen::Any<std::unordered_set<int8_t>>()),
      Make("Maps",
           gen::Containers<std::map<int, bool>>(Digits(), gen::Any<bool>(), {.min_size = 2}),
           Sized(2, 10)),
      Make("UniqueVectors", gen::UniqueVectors(Digits(), {.min_size = 3}), AreDistinct),
      Make("Sorted", gen::Sorted(gen::Vectors(Digits())),
           [](const auto& digits) { return std::is_sorted(digits.begin(), digits.end()); }),
      Make("Permutations", gen::Permutations(four),
           [=](const auto& p) { return std::is_permutation(p.begin(), p.end(), four.begin()); }),
      Make("Subsets", gen::Subsets(four, {.min_size = 1, .max_size = 3}),
           [](const auto& some) { return Sized(1, 3)(some) && AreDistinct(some); }),
      Make("Tuples", gen::Tuples(Digits(), gen::Any<int16_t>(), gen::Any<bool>())),
      Make("Structs", gen::Structs<Server>(With<"port">(gen::Integers(1, 1023))),
           [](const Server& server) { return server.port >= 1 && server.port <= 1023; }),
      Make("RecursiveStructs", gen::Any<Family>()),
      Make("Construct", gen::Construct<std::string>(gen::Integers<size_t>(0, 3), gen::Any<char>()),
           Sized(0, 3)),
      Make("Optionals", gen::Optionals(Digits())),
      Make("Pointers", gen::UniquePointers(Digits(), {.allow_null = false}),
           [](const auto& pointer) { return pointer != nullptr; }),
      Make("Variants", gen::Any<std::variant<int16_t, std::string, bool>>()),
      Make("Elements", gen::Elements({10, 20, 30}), [](int x) { return x % 10 == 0; }),
      Make("OneOf", gen::OneOf(Digits(), gen::Just(50), gen::Integers(300, 400)), Between(0, 400)),
      Make("Weighted", gen::Weighted({9, 1}, Digits(), gen::Just(50)), Between(0, 50)),
      Make("FlatMap", gen::FlatMap(Digits(), [](int lo) { return gen::Integers(lo, 300); }),
           Between(0, 300)),
      Make("Filter", gen::Filter(Digits(), [](int x) { return x % 3 != 1; }),
           [](int x) { return x % 3 != 1; }),
      Make("Recursive", gen::Recursive(gen::Map(Digits(), to_text), bracketed, {.max_size = 5}),
           Sized(1, 16)),
      Make("LeafOrBranch", CountBranches, Between(0, 6)),
      Make("Loop", DrawInALoop, Sized(0, 5, IsDigit())),
      Make("Functions", CallAFunction,
           [](const auto& results) { return results[0] == results[2]; }),
  };
}

}  // namespace confute::catalog

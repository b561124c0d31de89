// Shrinks large inputs of which only a few elements matter, placed anew for each seed. Prints the
// same figures as shrink_challenge, but for the length.
//
//   shrink_sizes ThreeBytes|TwoElements SIZE SEEDS

#include <confute/confute.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string_view>

#include "engine/support/random.h"
#include "tests/quality/laboratory.h"

namespace confute::testing {
namespace {

using internal::Random;

CONFUTE_PROPERTY(ThreeBytes, (const std::vector<uint8_t>& data), With<"data">(gen::Rest())) {
  auto at = data.begin();
  for (const uint8_t byte : {201, 202, 203}) {
    at = std::find(at, data.end(), byte);
    if (at == data.end()) return;
  }
  CONFUTE_CHECK(false);
}

CONFUTE_PROPERTY(TwoElements, (const std::vector<int16_t>& items)) {
  CONFUTE_CHECK(std::count(items.begin(), items.end(), -2) < 2);
}

std::set<size_t> ChoosePlaces(size_t count, size_t size, Random& random) {
  std::set<size_t> places;
  while (places.size() < count) places.insert(random.Below(size));
  return places;
}

std::string BytesInput(size_t size, Random& random) {
  std::string input(size, '\0');
  for (char& byte : input) byte = static_cast<char>(random.Below(201));
  uint8_t needed = 201;
  for (const size_t at : ChoosePlaces(3, size, random)) input[at] = static_cast<char>(needed++);
  return input;
}

// Each element is a byte that says "more", and two of value. Only the needed ones are negative.
std::string ListInput(size_t size, Random& random) {
  std::string input;
  for (size_t i = 0; i < size; ++i) {
    input += {'\x01', static_cast<char>(random.Next()), static_cast<char>(random.Below(128))};
  }
  for (const size_t at : ChoosePlaces(2, size, random)) input.replace(3 * at + 1, 2, "\xfe\xff");
  return input;
}

void Measure(std::string_view problem, size_t size, uint64_t seeds) {
  Laboratory laboratory(problem);
  for (uint64_t seed = 1; seed <= seeds; ++seed) {
    Random random(seed);
    const std::string input = (problem == "ThreeBytes" ? BytesInput : ListInput)(size, random);
    const auto shrunk = laboratory.Shrink(laboratory.FromInput(input), {.seed = seed});
    std::cout << laboratory.Print(shrunk.best) << '\t' << shrunk.calls.first_fixed_point << '\t'
              << shrunk.calls.last_gain << '\t' << shrunk.calls.total << '\n';
  }
}

}  // namespace
}  // namespace confute::testing

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const size_t size = std::strtoull(argv[2], nullptr, 10);
  if (size < 3) return 2;
  confute::testing::Measure(argv[1], size, std::strtoull(argv[3], nullptr, 10));
}

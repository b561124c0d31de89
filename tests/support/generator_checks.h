// What the tests of a generator ask of it: its values, its refusals and its minimum.
#pragma once

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <string_view>

#include "tests/quality/laboratory.h"
#include "tests/support/draw.h"

namespace confute::internal {

template <class G>
std::set<ValueOf<G>> SampledValues(const G& generator, uint64_t count = 600) {
  std::set<ValueOf<G>> values;
  for (uint64_t number = 0; number < count; ++number) {
    values.insert(Sample(generator, number).value.value());
  }
  return values;
}

// Why the value cannot be a seed, after the path to the part at fault. Empty if it can.
template <class G>
std::string RefusalOf(const G& generator, const ValueOf<G>& value) {
  ChoiceList choices;
  if (Invert(generator, value, choices)) return "";
  const std::string& path = choices.refused_path();
  return (path.empty() ? "" : path + ": ") + choices.refusal();
}

inline void ExpectShrunkTo(std::string_view property, std::string_view minimum) {
  testing::Laboratory laboratory(property);
  EXPECT_EQ(laboratory.Minimum(1, testing::Start::kRandom), minimum);
  EXPECT_EQ(laboratory.Minimum(2, testing::Start::kLarge), minimum);
}

}  // namespace confute::internal

// Defines a property that fails, and a test that it shrinks to `minimum`.
#define TEST_MINIMUM(minimum, name, ...)                                       \
  TEST(Minimum, name) { ::confute::internal::ExpectShrunkTo(#name, minimum); } \
  CONFUTE_PROPERTY(name, __VA_ARGS__)

#define EXPECT_MISUSE(expression, message) \
  EXPECT_EXIT(static_cast<void>(expression), ::testing::ExitedWithCode(2), message)

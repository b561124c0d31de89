// Defines a property that fails, and a test of the exact minimum that it shrinks to.
#pragma once

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <string_view>

#include "tests/quality/laboratory.h"

namespace confute::testing {

inline void ExpectMinimum(std::string_view property, std::string_view minimum) {
  Laboratory laboratory(property);
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_EQ(laboratory.Minimum(seed, seed % 2 == 0 ? Start::kLarge : Start::kRandom), minimum)
        << "seed " << seed;
  }
}

#define SHRINKS_TO(minimum, name, ...)                   \
  TEST(Shrinks, name) { ExpectMinimum(#name, minimum); } \
  CONFUTE_PROPERTY(name, __VA_ARGS__)

}  // namespace confute::testing

// Collects the numeric constants of the program under test, for mutations to try.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/observe/comparisons.h"
#include "engine/support/random.h"
#include "engine/support/reservoir.h"

namespace confute::internal {

class Constants {
 public:
  // Integers come from comparisons. Both Pick functions return zero if there is nothing to pick.
  void Collect(const ComparisonLog& log, Random& random);
  uint64_t PickInteger(Random& random) const {
    return integers_.empty() ? 0 : random.Pick(integers_);
  }

  // Comparisons of floats are not traced, so floats come from the program's read-only data. The
  // first call searches it for values that look like literals.
  double PickFloat(Random& random);

 private:
  static constexpr size_t kCapacity = 1024;

  void SearchReadOnlyData(const char* begin, const char* end, Random& random);

  bool has_searched_;
  Reservoir<uint64_t, kCapacity> integers_;
  Reservoir<double, kCapacity> floats_;
  uint64_t known_integers_[4 * kCapacity];
};

}  // namespace confute::internal

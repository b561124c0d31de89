// Measures the features of a whole run, generators included, and can make a run fail when it has
// all of a set. To the shrinker, keeping those features is then keeping a failure.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/corpus/features.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {

// Its features are the hit counts of this program's own counters, in libFuzzer's classes.
class CoverageTrap {
 public:
  CoverageTrap(const Property& property, const MemoryLimits& limits);

  // Runs the property inside the trap.
  ForkedRunner& runner() { return runner_; }

  // With no features, runs are measured instead.
  void Arm(const Features& features);
  static bool HasSprung(const Outcome& outcome);

  // Both of the last measured run that did not crash.
  Features Reached() const;
  double score() const { return shared_.score; }

 private:
  struct Shared {
    static constexpr size_t kMaxCounters = size_t{1} << 22;

    Property property;
    size_t armed_count;
    double score;
    uint32_t armed[kMaxCounters];
    uint8_t counters[2 * kMaxCounters];
  };

  static std::span<uint8_t> Measured(std::span<uint8_t> counters);
  static Property Wrap(Property property);
  static void Run(Chooser& chooser, const void* context);

  ForkedRunner runner_;
  Shared& shared_;
};

}  // namespace confute::internal

// Measures the features of a whole run, generators included, and can make a run fail when it has
// all of a set. To the shrinker, keeping those features is then keeping a failure.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/corpus/features.h"
#include "engine/run/forked_runner.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// Its features are the hit counts of this program's own counters, in libFuzzer's classes.
class CoverageTrap {
 public:
  explicit CoverageTrap(const Property& property);
  CoverageTrap(const CoverageTrap&) = delete;
  CoverageTrap& operator=(const CoverageTrap&) = delete;

  // The property to run. It refers to this object.
  Property Wrapped() const;

  // With no features, runs are measured instead.
  void Arm(const Features& features);
  static bool HasSprung(const Outcome& outcome);

  // Both of the last measured run that did not crash.
  Features Reached() const;
  double score() const { return shared_->score; }

 private:
  struct Shared {
    static constexpr size_t kMaxCounters = size_t{1} << 24;

    size_t armed_count = 0;
    double score = 0;
    uint32_t armed[kMaxCounters];
    uint8_t counters[2 * kMaxCounters];
  };

  static void Run(Chooser& chooser, const void* context);

  Property property_;
  Mapping<Shared> mapping_;
  Shared* shared_;
  std::span<uint8_t> edges_;
  std::span<uint8_t> extras_;
};

}  // namespace confute::internal

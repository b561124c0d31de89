// The goal of a corpus reduction: the case passes, and still has some features.
//
// Here a feature is the hit count of one of this program's counters, in libFuzzer's classes.
#pragma once

#include <utility>

#include "engine/corpus/coverage_features.h"
#include "engine/shrink/goal.h"

namespace confute::internal {

// `count` is not zero.
inline uint32_t FeatureOf(uint32_t counter, uint8_t count) {
  constexpr uint8_t kLeastCounts[] = {1, 2, 3, 4, 8, 16, 32, 128};
  uint32_t count_class = std::size(kLeastCounts) - 1;
  while (count < kLeastCounts[count_class]) --count_class;
  return static_cast<uint32_t>(std::size(kLeastCounts)) * counter + count_class;
}

// Of a run with RunOptions::trace_features.
inline CoverageFeatures FeaturesOf(const Outcome& outcome) {
  CoverageFeatures features = ReachedEdges(outcome.counters);
  for (uint32_t& counter : features) counter = FeatureOf(counter, outcome.counters[counter]);
  return features;
}

class KeepsEdges final : public Goal {
 public:
  explicit KeepsEdges(CoverageFeatures features) : features_(std::move(features)) {}

  void Prepare(RunOptions& options) const override { options.trace_features = true; }
  bool Holds(const Outcome& outcome) const override {
    return outcome.verdict == Verdict::kPassed && Includes(FeaturesOf(outcome), features_);
  }

 private:
  CoverageFeatures features_;
};

}  // namespace confute::internal

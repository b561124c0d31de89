// Measures the coverage features of inputs, which libFuzzer counts as "ft:".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/observe/edge_set.h"
#include "engine/shrink/goal.h"

namespace confute::internal {

// Features are sorted numbers, so the functions on sets of edges work on them too.
using CoverageFeatures = EdgeSet;

// The features of a run with RunOptions::trace_features: the class of each counter's hit count.
CoverageFeatures FeaturesOf(const Outcome& outcome);

// The goal of corpus reduction: the case passes, and has the given features as FeaturesOf counts
// them.
class KeepsEdges final : public Goal {
 public:
  explicit KeepsEdges(CoverageFeatures features) : features_(std::move(features)) {}

  void Prepare(RunOptions& options) const override { options.trace_features = true; }
  bool Holds(const Outcome& outcome) const override;

 private:
  CoverageFeatures features_;
};

// Gets each input's features from libFuzzer, which also sees shared libraries, the stack depth and
// the value profile. It numbers them differently from FeaturesOf. The inputs run in this order in
// one process, as when it loads a corpus. `command` starts this program on its property. Throws
// Error if that fails, or is interrupted.
std::vector<CoverageFeatures> MeasureWithLibFuzzer(const std::vector<std::string>& command,
                                                   std::span<const std::string_view> inputs);

}  // namespace confute::internal

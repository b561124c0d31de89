// Asks libFuzzer for the features of inputs. Only it sees them all: the counters of shared
// libraries, the depth of the stack and the value profile.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/observe/edge_set.h"
#include "engine/shrink/goal.h"

namespace confute::internal {

// Sorted numbers, so the functions on sets of edges serve for these too.
using CoverageFeatures = EdgeSet;

// Of a run with RunOptions::trace_features.
CoverageFeatures FeaturesOf(const Outcome& outcome);

class KeepsEdges final : public Goal {
 public:
  explicit KeepsEdges(CoverageFeatures features) : features_(std::move(features)) {}

  void Prepare(RunOptions& options) const override { options.trace_features = true; }
  bool Holds(const Outcome& outcome) const override;

 private:
  CoverageFeatures features_;
};

// Runs the inputs in this order in one process, as libFuzzer loads a corpus. `command` starts this
// program on its property. Throws Error if that fails, or is interrupted.
std::vector<CoverageFeatures> MeasureWithLibFuzzer(const std::vector<std::string>& command,
                                                   std::span<const std::string_view> inputs);

}  // namespace confute::internal

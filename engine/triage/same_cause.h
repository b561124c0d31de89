// Defines the goal that a triage shrinks towards: the same failure, with the same cause.
#pragma once

#include <functional>
#include <utility>

#include "engine/observe/edge_set.h"
#include "engine/shrink/goal.h"
#include "engine/triage/second_build.h"

namespace confute::internal {

class SameCause final : public SameFailure {
 public:
  // Whether a failing case, which reached these edges, still has the cause.
  using Test = std::function<bool(const EdgeSet& edges, const Case& content)>;

  // If there is a second build, it must also give the same verdict. `has_cause` may be empty.
  SameCause(Failure failure, Test has_cause, SecondBuild* second_build,
            SecondBuildResult::Verdict second_verdict)
      : SameFailure(std::move(failure)),
        has_cause_(std::move(has_cause)),
        second_build_(second_build),
        second_verdict_(second_verdict) {}

  void Prepare(RunOptions& options) const override {
    SameFailure::Prepare(options);
    options.trace_edges = true;
  }

  bool Holds(const Outcome& outcome) const override {
    return SameFailure::Holds(outcome) &&
           (!has_cause_ || has_cause_(ReachedEdges(outcome.counters), outcome.recorded)) &&
           (second_build_ == nullptr ||
            second_build_->ResultOf(outcome.recorded).verdict == second_verdict_);
  }

 private:
  Test has_cause_;
  SecondBuild* second_build_;
  SecondBuildResult::Verdict second_verdict_;
};

}  // namespace confute::internal

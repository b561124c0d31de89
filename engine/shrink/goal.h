// A Goal says what a smaller case must still do for the shrinker to accept it.
#pragma once

#include <utility>

#include "engine/run/outcome.h"
#include "engine/run/request.h"

namespace confute::internal {

class Goal {
 public:
  virtual ~Goal() = default;

  // Turns on the options that Holds depends on, such as tracing edges.
  virtual void Prepare(RunOptions& options) const = 0;
  // Called before the runner's next run, which overwrites the outcome's counters.
  virtual bool Holds(const Outcome& outcome) const = 0;
};

// The case must fail with the same failure id.
class SameFailure : public Goal {
 public:
  explicit SameFailure(Failure failure) : failure_(std::move(failure)) {}

  void Prepare(RunOptions& options) const override {
    options.check_leaks = failure_.kind == FailureKind::kLeak;
  }
  bool Holds(const Outcome& outcome) const override { return outcome.FailedAs(failure_); }

 private:
  Failure failure_;
};

}  // namespace confute::internal

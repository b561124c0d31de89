// What a smaller case must preserve.
#pragma once

#include <utility>

#include "engine/run/outcome.h"
#include "engine/run/request.h"

namespace confute::internal {

class Goal {
 public:
  virtual ~Goal() = default;

  // Asks runs for what Holds needs to see.
  virtual void Prepare(RunOptions& options) const = 0;
  // Called before the runner's next run, which overwrites the outcome's counters.
  virtual bool Holds(const Outcome& outcome) const = 0;
};

// The case fails with the same identity.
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

// Runs cases of one property. Everything that shrinks, explains or checks does so through this.
#pragma once

#include <confute/internal/property.h>

#include <memory>
#include <string_view>

#include "engine/run/outcome.h"
#include "engine/run/request.h"
#include "engine/run/run_memory.h"

namespace confute::internal {

// After Ctrl-C, runs return a skipped outcome.
class Runner {
 public:
  explicit Runner(const Property& property) : property_(property) {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  virtual Outcome Run(const RunnerInput& input, const RunOptions& options) = 0;
  // A batch takes two calls, so that several runners can work at once. Finish returns the first
  // failure, or a pass if there was none.
  virtual void Start(const Batch& batch, const RunOptions& options) = 0;
  virtual Outcome Finish() = 0;
  virtual RunMemory& memory() const = 0;

  const Property& property() const { return property_; }

  Outcome RunInput(std::string_view input, const RunOptions& options) {
    return Run(input, options);
  }
  Outcome RunCase(CaseView view, const RunOptions& options, const ReplayOptions& replay = {}) {
    return Run(EditedCase{view, replay}, options);
  }
  Outcome RunBatch(const Batch& batch, const RunOptions& options) {
    Start(batch, options);
    return Finish();
  }

  // Sets RunMemory::bound.
  void SetBound(CaseView bound);

  // Runs a case to see what the program compares its values with. The result lasts until the next
  // call, and is empty in a program that lacks the comparison hooks.
  const ComparisonLog& LogComparisons(CaseView view, RunOptions options);

 private:
  Property property_;
};

// The base of a runner that changes what another one does.
class RunnerWrapper : public Runner {
 public:
  explicit RunnerWrapper(std::unique_ptr<Runner> inner)
      : Runner(inner->property()), inner_(std::move(inner)) {}

  RunMemory& memory() const override { return inner_->memory(); }

 protected:
  Runner& inner() const { return *inner_; }

 private:
  std::unique_ptr<Runner> inner_;
};

// Adds the wrappers that features have for this runner's property. See features/feature.h.
std::unique_ptr<Runner> WrapForFeatures(std::unique_ptr<Runner> runner);

}  // namespace confute::internal

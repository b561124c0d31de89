// Finds out exactly which instructions some inputs run, by setting a breakpoint on each in the
// workers. A breakpoint is removed when it is first hit, so the inputs run at nearly full speed,
// and one that crashes or hangs counts up to where it got.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/run/runner.h"

namespace confute::internal {

class BreakpointRunner {
 public:
  // Each address must be the start of an instruction in this program. Throws Error for too many.
  BreakpointRunner(const Property& property, const MemoryLimits& limits,
                   std::vector<uintptr_t> addresses);

  Outcome Run(std::string_view input, const RunOptions& options) {
    return runner_->RunInput(input, options);
  }
  // False for an address that has no breakpoint. Throws Error if the workers could not set them.
  bool WasHit(uintptr_t address) const;

 private:
  std::unique_ptr<Runner> runner_;
};

}  // namespace confute::internal

// Finds the loop that keeps a run from ending.
//
// The stack is captured at a random point of that loop, often inside a call. The edge counters that
// still change tell the loop's function from its callers and callees.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "engine/failure/stack.h"
#include "engine/observe/edge_set.h"

namespace confute::internal {

class LoopWatch {
 public:
  // Reads the edge counters of another process of this program.
  void Sample(pid_t process);

  // Returns the function of the outermost loop that has run since the first sample, or else the
  // innermost function, which then blocks or spins. Empty if the program has no counters there.
  std::string FunctionOfLoop(const RawStack& stack) const;

  bool SawNoProgress() const { return !counters_.empty() && moving_.empty(); }

 private:
  std::vector<uint8_t> counters_;
  EdgeSet moving_;
};

}  // namespace confute::internal

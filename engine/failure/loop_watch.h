// Finds the loop that keeps a run from ending.
//
// A stack is caught at a random point of that loop, often inside some call. The counters that still
// move tell the loop's function from those that wait for it and those that it calls.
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

  // The function of the outermost loop that has moved since the first look, or else the innermost
  // one, which then blocks or spins. Empty if the program has no counters there.
  std::string FunctionOfLoop(const RawStack& stack) const;

  bool SawNoProgress() const { return !counters_.empty() && moving_.empty(); }

 private:
  std::vector<uint8_t> counters_;
  EdgeSet moving_;
};

}  // namespace confute::internal

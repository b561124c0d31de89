// Turns preemptions into coverage. Two schedules of one program mostly reach the same edges, so
// without this the fuzzer would keep neither to build on.
#pragma once

#include <cstdint>

namespace confute::internal {

// One run's.
class SwitchCoverage {
 public:
  // Counts the place, and its pair with the place before.
  void Note(const void* place);

 private:
  uint64_t previous_ = 0;
};

}  // namespace confute::internal

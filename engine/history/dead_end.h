// Where the longest legal order stops.
#pragma once

#include <confute/internal/ordering.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace confute::internal {

struct DeadEnd {
  std::vector<size_t> unplaced;  // Each thread's first call that has a response but no place.
  size_t first_to_end = 0;       // The one of them that ended first.
};

DeadEnd FindDeadEnd(std::span<const CallTimes> calls, const Ordering& ordering);

// Leaves out the middle of a long text.
std::string Elide(std::string text, size_t limit);

}  // namespace confute::internal

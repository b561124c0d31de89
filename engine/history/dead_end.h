// Where the longest legal order stops.
#pragma once

#include <confute/internal/ordering.h>

#include <cstddef>
#include <span>
#include <vector>

namespace confute::internal {

// Each thread's first call that has a response but no place in the order, by thread.
std::vector<size_t> StrandedCalls(std::span<const CallTimes> calls, const Ordering& ordering);

}  // namespace confute::internal

// The clock for all limits and budgets.
#pragma once

#include <chrono>

namespace confute::internal {

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;

}  // namespace confute::internal

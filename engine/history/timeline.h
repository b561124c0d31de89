// Shows the calls around the place where a history goes wrong.
#pragma once

#include <confute/internal/ordering.h>

#include <string>

#include "engine/history/part.h"

namespace confute::internal {

// A column for each of a few threads, and a line for each start and end. `ordering` must be a
// dead end.
std::string FormatTimeline(HistoryPart& part, const Ordering& ordering);

}  // namespace confute::internal

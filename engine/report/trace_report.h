// Prints a trace: the property's own lines across the page, and the other threads' side by side.
#pragma once

#include <span>
#include <string>

#include "engine/run/trace_log.h"

namespace confute::internal {

std::string FormatTrace(std::span<const TraceLine> trace);

}  // namespace confute::internal

// Keeps the input formats that CONFUTE_INPUT has defined.
#pragma once

#include <confute/internal/contest.h>

namespace confute::internal {

// Throws Error unless there is exactly one.
InputFormat OnlyInputFormat();

}  // namespace confute::internal

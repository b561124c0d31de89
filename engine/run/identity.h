// Decides whether two failures are the same bug. docs/reports.md states the rule.
#pragma once

#include "engine/run/failure.h"
#include "engine/run/loop_watch.h"

namespace confute::internal {

// `watch` is for a run that was stopped from outside, at a limit on time or memory.
Failure Identify(const RawFailure& raw, const LoopWatch* watch = nullptr);

}  // namespace confute::internal

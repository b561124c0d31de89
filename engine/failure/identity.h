// Decides whether two failures are the same bug. docs/reports.md states the rule.
#pragma once

#include "engine/failure/failure.h"
#include "engine/failure/loop_watch.h"

namespace confute::internal {

// `watch` is for a run that was stopped from outside, at a limit on time or memory.
Failure Identify(const RawFailure& raw, const LoopWatch* watch = nullptr);

}  // namespace confute::internal

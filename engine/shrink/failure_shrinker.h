// Shrinks a failing case, and makes sure that the result really fails.
//
// Attempts take three shortcuts: they share a process, run once, and wait only briefly for a hang.
// So the best case is also run without the shortcuts. If that changes its result, shrinking starts
// again without the shortcut that is to blame.
#pragma once

#include <functional>
#include <span>

#include "engine/shrink/shrinker.h"

namespace confute::internal {

struct ShrunkFailure : Shrunk {
  Failure failure;   // How the best case fails.
  FailureRate rate;  // How often it fails in a fresh process.
};

struct FailureShrinkOptions {
  ShrinkOptions shrink = {};
  Duration time_limit = std::chrono::seconds(10);  // A run that takes longer is a timeout.
  bool verifies = true;  // If not, the caller must check the result, and its rate is unknown.
  // Called before each random search, with the result so far.
  std::function<void(const ShrunkFailure&)> on_verified = nullptr;
};

// `start` must have failed in a fresh process, and met the goal.
ShrunkFailure ShrinkFailure(std::span<Runner* const> runners, const Goal& goal,
                            const FailingCase& start, const FailureShrinkOptions& options);

}  // namespace confute::internal

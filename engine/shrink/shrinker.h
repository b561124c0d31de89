// Reduces a failing case to the simplest one that fails in the same way.
//
// Deterministic passes run to a fixed point. Then random redraws look for a way out, and each gain
// returns to the passes. Passes alone stick on scattered failures, and redraws alone are slow to
// cover long distances.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// The random search gives up after this much without a gain.
struct SearchPatience {
  uint64_t calls = 10'000;
  Duration time = std::chrono::seconds(5);
};

struct Shrunk;

struct ShrinkOptions {
  uint64_t seed = 0;
  // A run that takes longer is a timeout.
  Duration time_limit = std::chrono::seconds(10);
  // If set, the search takes this long, unless nothing could be simpler. If not, it ends by itself.
  std::optional<Duration> budget = std::nullopt;
  Duration max_time = std::chrono::seconds(300);  // These two apply if there is no budget.
  SearchPatience patience = {};
  bool verifies = true;  // If not, the caller must check the result, and its rate is unknown.
  bool use_passes = true;
  bool use_redraws = true;
  // Called after every attempt, with the best case and the calls so far.
  std::function<void(CaseView, uint64_t)> on_progress = nullptr;
  // Called before each random search, with the result so far. Its own runs are not counted.
  std::function<void(const Shrunk&)> on_fixed_point = nullptr;
};

// Runs of the property's body, up to three points.
struct ShrinkCalls {
  uint64_t first_fixed_point = 0;
  uint64_t last_gain = 0;
  uint64_t total = 0;
};

struct FailureRate {
  uint32_t failures = 0;
  uint32_t runs = 0;

  bool always() const { return failures == runs; }
};

struct Shrunk {
  Case best;
  Probe probe;  // The failure of the best case, and how it turned out to need testing.
  ShrinkCalls calls;
  bool is_finished = true;      // False if time ran out, or the user interrupted.
  FailureRate rate;             // Of the best case, in fresh processes.
  FailingCases other_failures;  // Neither shrunk nor confirmed.
  std::vector<Case> near_misses;
};

// `start` must have failed in a fresh process. The first runner does all but the random search,
// which is spread over them all.
Shrunk Shrink(std::span<ForkedRunner* const> runners, const FailingCase& start,
              const ShrinkOptions& options);

}  // namespace confute::internal

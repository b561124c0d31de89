// Reduces a case to the simplest one that meets a goal.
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

#include "engine/shrink/pass.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// The random search gives up after this much without a gain.
struct SearchPatience {
  uint64_t calls = 10'000;
  Duration time = std::chrono::seconds(5);
};

struct ShrinkOptions {
  uint64_t seed = 0;
  // If set, the search takes this long, unless nothing could be simpler. If not, it ends by itself.
  std::optional<Duration> budget = std::nullopt;
  Duration max_time = std::chrono::seconds(300);  // These two apply if there is no budget.
  SearchPatience patience = {};
  PassScope passes = PassScope::kAny;
  bool use_redraws = true;  // Only for a goal that needs a failure, where a batch stops.
  // Called after every attempt, with the best case and the calls so far.
  std::function<void(CaseView, uint64_t)> on_progress = nullptr;
};

// Runs of the property's body, up to three points.
struct ShrinkCalls {
  uint64_t first_fixed_point = 0;
  uint64_t last_gain = 0;
  uint64_t total = 0;
};

struct Shrunk {
  Case best;
  AttemptOptions attempts;  // As they were at the end.
  ShrinkCalls calls;
  bool is_finished = true;      // False if time ran out, or the user interrupted.
  FailingCases other_failures;  // Neither shrunk nor confirmed.
  std::vector<Case> near_misses;
};

// Checks the best case more carefully than attempts do, each time that the passes are done.
class Verifier {
 public:
  // Returns false if it has restarted the state, so that shrinking must go on.
  virtual bool Verify(ShrinkState& state) = 0;
  // Called before each random search. Its runs are not counted.
  virtual void OnVerified(const Shrunk& shrunk) = 0;

 protected:
  ~Verifier() = default;
};

// The first runner does all but the random search, which is spread over them all.
Shrunk Shrink(std::span<Runner* const> runners, const Goal& goal, Case start,
              AttemptOptions attempts, const ShrinkOptions& options, Verifier* verifier = nullptr);

}  // namespace confute::internal

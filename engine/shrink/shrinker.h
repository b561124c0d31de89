// Reduces a case to the simplest one that meets a goal.
//
// Deterministic passes run until none gains. Then a random search tries to get past that local
// minimum, and the passes run again after each of its gains. Passes alone get stuck where failing
// values lie far apart, and the random search alone is slow to shrink a large case.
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
  // If set, shrinking goes on for this long, unless the case is already the simplest possible.
  std::optional<Duration> budget = std::nullopt;
  Duration max_time = std::chrono::seconds(300);  // These two apply if there is no budget.
  SearchPatience patience = {};
  PassScope passes = PassScope::kAny;
  bool use_redraws = true;  // Needs a goal that wants a failure, as batches stop only there.
  // Called after every attempt, with the best case and the calls so far.
  std::function<void(CaseView, uint64_t)> on_progress = nullptr;
};

// How often the property's body had run at each of three moments.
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

// The generic passes and those of the property's features, in their order within each tier.
std::vector<Pass> PassesFor(const Property& property, PassScope scope);

// The random search uses all the runners, and everything else uses the first.
Shrunk Shrink(std::span<Runner* const> runners, const Goal& goal, Case start,
              AttemptOptions attempts, const ShrinkOptions& options, Verifier* verifier = nullptr);

}  // namespace confute::internal

// Runs variants of a shrunk case, and remembers what they showed. A variant that passes, or fails
// in another way, is a "miss".
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/choice/edit.h"
#include "engine/explain/suspect_lines.h"
#include "engine/shrink/failure_shrinker.h"

namespace confute::internal {

struct ExplainOptions {
  uint64_t seed = 0;
  Duration budget = std::chrono::seconds(30);
  uint32_t evidence = UINT32_MAX;  // The most variants that a claim needs.
  // Files of other inputs, such as a corpus. Those that pass may refute a claim.
  std::span<const std::string> known_files = {};
};

enum class Effect : uint8_t {
  kStillFails,
  kMiss,
  kInvalid,  // It was rejected, so it shows nothing.
};

// Whether a run logs its comparisons.
enum class Logging : uint8_t { kOff, kOn };

// What a node held in a miss that differed only within that node.
struct MissedValue {
  uint64_t number;
  std::string text;
};

class Experiments {
 public:
  Experiments(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
              const ExplainOptions& options);

  const Tree& tree() const { return tree_; }
  const Codec& codec() const { return CodecOf(runner_.property()); }
  const Definitions& definitions() const { return runner_.memory().definitions; }
  Random& random() { return random_; }
  const SuspectLines& suspects() const { return suspects_; }
  const FailingCases& other_failures() const { return other_failures_; }

  // Blanks in the edit are filled with values of the given scale.
  Effect Run(const Edit& edit, uint32_t scale = 0) { return Run(edit.Build(), scale); }
  Effect Run(CaseView script, uint32_t scale = 0, Logging logging = Logging::kOff);
  Effect RunInput(std::string_view input, Logging logging);
  // Runs a case even if it was run before, so that the edges and comparisons are its own.
  Effect Rerun(CaseView script, Logging logging);
  // Draws a script again, to learn the bounds of its choices.
  Case Record(CaseView script);
  // Runs a case even if it was run before. Returns whether it still fails.
  bool LogComparisons(CaseView script);
  // The same, but it returns the log, and does not count against the budget.
  const ComparisonLog& ComparisonsOf(const Edit& edit) {
    return runner_.LogComparisons(edit.Build(), attempts_.run);
  }
  const ComparisonLog& failing_comparisons() const { return *failing_comparisons_; }

  const Case& last_recorded() const { return last_recorded_; }
  bool has_last_passed() const { return has_last_passed_; }
  bool was_last_invalid() const { return was_last_invalid_; }
  // False if the last variant was known already. Then the edges and comparisons are not its own.
  bool was_last_new() const { return was_last_new_; }
  std::span<const uint8_t> edges() const { return edges_; }
  const ComparisonLog& comparisons() const { return runner_.memory().comparisons; }

  std::span<const MissedValue> MissedValues(NodeId id) const;
  bool knows_a_miss() const { return knows_a_miss_; }
  // From the shrinker, the known files and the variants. Long ones are not kept.
  std::span<const Case> misses() const { return misses_; }
  // Whether some case that differed only within this node still failed.
  bool FailsWhenChanged(NodeId id) const { return changed_in_failures_.contains(id); }

  // How many variants must fail before a claim is made. It is lower where runs are slow.
  uint32_t variants_per_claim() const { return variants_per_claim_; }
  // A node with no more values than this is tried with all of them.
  uint32_t max_enumerated() const { return max_enumerated_; }
  // A test that could use up the budget passes the share of it at which to stop.
  bool IsOutOfBudget(double share = 1) const;

 private:
  void RunKnownFiles(std::span<const std::string> files, Duration budget);
  AttemptOptions WithLogging(Logging logging) const;
  Effect Evaluate(Outcome outcome);
  void LearnFromMiss(CaseView miss);
  void AddCost(const Outcome& outcome);

  Runner& runner_;
  const Goal& goal_;
  AttemptOptions attempts_;
  Tree tree_;
  std::unique_ptr<const ComparisonLog> failing_comparisons_;  // Too large for the stack.
  Random random_;
  SuspectLines suspects_;
  FailingCases other_failures_;
  Case last_recorded_;
  std::span<const uint8_t> edges_;
  absl::flat_hash_map<uint64_t, Effect> effects_;
  std::map<NodeId, std::vector<MissedValue>> missed_values_;
  std::set<NodeId> changed_in_failures_;
  std::vector<Case> misses_;
  uint32_t variants_per_claim_;
  uint32_t max_enumerated_;
  bool has_last_passed_ = false;
  bool was_last_invalid_ = false;
  bool was_last_new_ = false;
  bool knows_a_miss_ = false;
  uint64_t cost_ = 0;
  Clock::time_point start_ = Clock::now();
  Duration budget_;
};

}  // namespace confute::internal

// Runs variants of a failing case, and remembers what they showed.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/choice/edit.h"
#include "engine/explain/compared_values.h"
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
  kMiss,     // It passed, or failed in another way.
  kInvalid,  // It was rejected, so it shows nothing.
};

enum class Logging : uint8_t { kOff, kOn };

class Experiments {
 public:
  Experiments(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
              const ExplainOptions& options);

  const Tree& tree() const { return tree_; }
  const Codec& codec() const { return CodecOf(runner_.property()); }
  Random& random() { return random_; }
  const ComparedValues& compared() const { return compared_values_; }
  const SuspectLines& suspects() const { return suspects_; }
  const FailingCases& other_failures() const { return other_failures_; }

  // Blanks in the edit are filled with values of the given scale.
  Effect Run(const Edit& edit, uint32_t scale = 0);
  Effect Run(CaseView script, uint32_t scale = 0, Logging logging = Logging::kOff);
  Effect RunInput(std::string_view input, Logging logging);
  Effect RunWithValue(NodeId id, uint64_t value) { return Run(Edit(tree_).Set(id, value)); }
  // The choices that a script leads to, with their bounds.
  Case Record(CaseView script);
  // Runs a case even if it was run before. Returns whether it still fails.
  bool LogComparisons(CaseView script);

  const Case& last_recorded() const { return last_recorded_; }
  bool was_last_invalid() const { return was_last_invalid_; }
  // Only then are the edges, and any comparisons that it logged, those of the last run.
  bool was_last_new() const { return was_last_new_; }
  std::span<const uint8_t> edges() const { return edges_; }
  const ComparisonLog& comparisons() const { return comparisons_; }

  // Whether some miss, a case that did not fail this way, differed only within this node.
  bool IsRefuted(NodeId id) const { return vetoes_.contains(id); }
  // For a number: the values that it had in them.
  std::span<const uint64_t> VetoingValues(NodeId id) const;
  // The same for a string.
  std::span<const std::string> VetoingTexts(NodeId id) const;
  // Whether any case at all is known not to fail this way.
  bool knows_a_miss() const { return knows_a_miss_; }
  // The shrinker's, the known files that pass, and those of the variants. Not the longest ones.
  std::span<const Case> misses() const { return misses_; }
  // Whether some case that differed only within this node still failed.
  bool FailsWhenChanged(NodeId id) const { return changed_in_failures_.contains(id); }

  // How many variants must fail before a claim is made: fewer, where each takes long.
  uint32_t variants_per_claim() const { return variants_per_claim_; }
  // How many values are few enough to try them all.
  uint32_t max_enumerated() const { return max_enumerated_; }
  bool IsOutOfBudget() const;

 private:
  struct Vetoes {
    std::vector<uint64_t> values;
    std::vector<std::string> texts;
  };

  void RunKnownFiles(std::span<const std::string> files, Duration budget);
  AttemptOptions WithLogging(Logging logging) const;
  Effect Evaluate(Outcome outcome);
  void LearnFromMiss(CaseView miss);
  void AddCost(const Outcome& outcome);

  Runner& runner_;
  const Goal& goal_;
  AttemptOptions attempts_;
  Tree tree_;
  const ComparisonLog& comparisons_;  // The runner's, which each logged run fills anew.
  ComparedValues compared_values_;
  Random random_;
  SuspectLines suspects_;
  FailingCases other_failures_;
  Case last_recorded_;
  std::span<const uint8_t> edges_;
  absl::flat_hash_map<uint64_t, Effect> effects_;
  std::map<NodeId, Vetoes> vetoes_;
  std::set<NodeId> changed_in_failures_;
  std::vector<Case> misses_;
  uint32_t variants_per_claim_;
  uint32_t max_enumerated_;
  bool was_last_invalid_ = false;
  bool was_last_new_ = false;
  bool knows_a_miss_ = false;
  uint64_t cost_ = 0;
  Clock::time_point deadline_;
};

}  // namespace confute::internal

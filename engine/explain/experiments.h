// Runs variants of a failing case, and remembers what they showed.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/choice/edit.h"
#include "engine/explain/rivals.h"
#include "engine/explain/suspects.h"
#include "engine/shrink/shrinker.h"

namespace confute::internal {

struct ExplainOptions {
  uint64_t seed = 0;
  Duration budget = std::chrono::seconds(30);
  uint32_t evidence = UINT32_MAX;  // The most variants that a claim needs.
};

enum class Effect : uint8_t {
  kStillFails,
  kVetoes,   // It passed, or failed in another way.
  kInvalid,  // It was rejected, so it shows nothing.
};

class Experiments {
 public:
  Experiments(ForkedRunner& runner, const Shrunk& shrunk, const ExplainOptions& options);

  const Tree& tree() const { return tree_; }
  Random& random() { return random_; }
  const Rivals& rivals() const { return rivals_; }
  const Suspects& suspects() const { return suspects_; }
  const Findings& other_failures() const { return other_failures_; }

  // Blanks in the edit are filled with values of the given scale.
  Effect Run(const Edit& edit, uint32_t scale = 0);
  Effect Run(CaseView script, uint32_t scale = 0);
  Effect RunWithValue(NodeId id, uint64_t value) { return Run(Edit(tree_).Set(id, value)); }
  const Case& last_recorded() const { return last_recorded_; }

  // Takes note of a case that did not fail this way.
  void LearnFromMiss(CaseView miss);
  // Whether some such case differed only within this node.
  bool IsVetoed(NodeId id) const { return vetoes_.contains(id); }
  // For a number: the values that it had in them.
  std::vector<uint64_t> VetoingValues(NodeId id) const;

  // How many variants must fail before a claim is made: fewer, where each takes long.
  uint32_t evidence() const { return evidence_; }
  bool IsSpent() const;

 private:
  ForkedRunner& runner_;
  Probe probe_;
  Tree tree_;
  Rivals rivals_;
  Random random_;
  Suspects suspects_;
  Findings other_failures_;
  Case last_recorded_;
  absl::flat_hash_map<uint64_t, Effect> effects_;
  std::map<NodeId, std::vector<uint64_t>> vetoes_;
  uint32_t evidence_;
  uint64_t cost_ = 0;
  Clock::time_point deadline_;
};

}  // namespace confute::internal

// Chooses mutations, favouring those that have recently found corpus entries, and counts their
// results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/mutate/mutation_id.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {

class MutationWeights {
 public:
  struct Tally {
    uint64_t tries = 0;
    uint64_t finds = 0;  // Mutants that came back as corpus entries.
    double recent_tries = 0;
    double recent_reward = 0;
    uint64_t tries_at_update = 0;
    bool is_enabled = true;
    bool has_suited = false;
  };

  // Covers the generic mutations, and those of the property's features.
  explicit MutationWeights(const Property& property);

  const Mutation& mutation(MutationId id) const { return mutations_[id]; }
  // Empty if no mutation has this id.
  std::string_view NameOf(MutationId id) const;

  // Throws if no mutation has this name.
  void Disable(std::string_view name);
  bool IsEnabled(MutationId id) const { return tallies_[id].is_enabled; }

  // Lets Pick choose the mutations that suit this case, from now on.
  void Consider(CaseView view);
  // The largest Mutation::least_size_limit among those.
  uint32_t least_size_limit() const { return least_size_limit_; }

  MutationId Pick(Random& random) const { return table_[random.Below(table_.size())]; }
  CrossOverMutation PickCrossOver(Random& random) const {
    return cross_overs_.size() == 1 ? cross_overs_[0] : random.Pick(cross_overs_);
  }

  void CountTry(MutationId id) {
    ++tallies_[id].tries;
    if (++tries_since_update_ == kTriesPerUpdate) Update();
  }
  void CountFind(MutationId id, double reward);
  void Reward(MutationId id, double reward) { tallies_[id].recent_reward += reward; }

  const Tally& tally(MutationId id) const { return tallies_[id]; }

 private:
  static constexpr uint32_t kTriesPerUpdate = 4096;

  void Update();

  std::vector<Mutation> mutations_;
  std::vector<CrossOverMutation> cross_overs_;
  std::array<Tally, kMutationIds> tallies_;
  std::array<MutationId, 256> table_{};  // Each mutation, as often as its weight.
  uint32_t least_size_limit_ = 0;
  uint32_t tries_since_update_ = 0;
};

}  // namespace confute::internal

// Chooses the corpus entries that are most likely to lead to new edges.
//
// libFuzzer also keeps each input that only takes an edge more often, and most of its picks are
// such inputs, which are long and slow. This schedule holds the cheapest entry for each edge, and
// spends about the same time on each of them, so that a new one is picked until it has caught up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/mutate/case_cache.h"
#include "engine/support/random.h"

namespace confute::internal {

class EntrySchedule {
 public:
  struct Entry {
    CaseCache::Position position;
    uint64_t hash;
    uint32_t size;
    uint32_t cost;   // When it was offered.
    uint32_t edges;  // For how many it is the cheapest entry.
    uint64_t spent;  // The sum of its costs at each pick.
  };

  // Whether a run has reached an edge that no entry has. It is quick enough to call after any run.
  bool HasNewEdge(std::span<const uint8_t> counters);
  // Takes an entry and the counters of its run. Its cost must be in the cache. Returns whether it
  // has a new edge.
  bool Offer(const CaseCache& cache, CaseCache::Position position, uint64_t hash, size_t size,
             std::span<const uint8_t> counters);

  void CountRun() { ++runs_; }
  bool is_finding_edges() const { return runs_ < 2 * runs_at_new_edge_ + kRunsForFirstEdges; }
  // Whether to put an entry of this schedule in the place of an engine's pick that has this cost.
  bool ShouldReplace(uint32_t cost, Random& random) const;
  // Null if there is none. The result lasts until the next call.
  const Entry* Pick(const CaseCache& cache, Random& random);
  // The cost of the entries that were picked lately.
  double usual_cost() const { return usual_cost_; }

 private:
  static constexpr uint64_t kRunsForFirstEdges = 20'000;

  std::vector<uint8_t> unseen_;   // For each edge, all ones until an entry reaches it.
  std::vector<uint32_t> owners_;  // For each edge that was seen, an index into `entries_`.
  std::vector<Entry> entries_;
  std::vector<uint32_t> unused_;   // Indices that no edge refers to.
  std::vector<uint32_t> current_;  // The others, oldest first.
  double usual_cost_ = 0;
  uint64_t runs_ = 0;
  uint64_t runs_at_new_edge_ = 0;
};

}  // namespace confute::internal

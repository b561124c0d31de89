// Keeps the hints that are still to be tried for each case whose comparisons were logged.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/mutate/case_cache.h"
#include "engine/mutate/hint.h"
#include "engine/mutate/linear_solver.h"

namespace confute::internal {

struct HintQueue {
  CaseCache::Position position;   // Its case, which also identifies the queue.
  CaseCache::Position follow_up;  // A mutant whose own hints are tried first.
  uint32_t depth;                 // How many follow-ups it is from a corpus entry.
  // Usually false for a large program, which compares sizes with every buffer's capacity. Hints for
  // all of those would fill the corpus with long, slow inputs.
  bool ignores_growth_limit;
  HintStack hints;
  LinearSolver solver;
};

// A hash table of queues. A new queue evicts the one in its slot, with any untried hints.
class HintQueues {
 public:
  // Fills a queue for the case from comparison_log, which must be that of its run.
  void Open(const CaseCache& cache, CaseCache::Position position, uint32_t depth, Random& random);

  // The queue with the next hint for this case: its own, or a follow-up's. Null if there is none.
  HintQueue* FindNext(CaseCache::Position position);
  HintQueue* Find(CaseCache::Position position);

  void SetLenient(bool is_lenient) { counts_.is_lenient = is_lenient; }

  void ObserveProbe(const CaseCache& cache, HintQueue& queue, const Hint& probe, Random& random);

 private:
  static constexpr size_t kQueues = 512;

  HintQueue& SlotOf(CaseCache::Position position) { return queues_[Mix(position) % kQueues]; }

  ComparisonCounts counts_;
  HintQueue queues_[kQueues];
};

}  // namespace confute::internal

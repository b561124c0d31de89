// Works through the hints that the comparisons of each corpus entry give.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/mutate/case_cache.h"
#include "engine/mutate/hint.h"
#include "engine/mutate/linear_solver.h"

namespace confute::internal {

struct HintQueue {
  CaseCache::Position position;   // Of its case, which also identifies it.
  CaseCache::Position follow_up;  // Of a mutant whose own hints come first.
  uint32_t depth;                 // In follow-ups, from a corpus entry.
  // Whether its hints may ignore the limit on growth. A large program compares sizes with every
  // buffer's capacity, and to answer those would fill the corpus with long, slow inputs.
  bool ignores_growth_limit;
  HintStack hints;
  LinearSolver solver;
};

// Holds the latest studies. Those pushed out lose what they had left to try.
class HintQueues {
 public:
  // Reads the log of the case's run.
  void Open(const CaseCache& cache, CaseCache::Position position, uint32_t depth, Random& random);

  // The study with the next hint for this case: its own, or a follow-up's. Null if there is none.
  HintQueue* FindNext(CaseCache::Position position);
  HintQueue* Find(CaseCache::Position position);

  void SetLenient(bool is_lenient) { novelty_.is_lenient = is_lenient; }

  void ObserveProbe(const CaseCache& cache, HintQueue& queue, const Hint& probe, Random& random);

 private:
  static constexpr size_t kQueues = 512;

  HintQueue& SlotOf(CaseCache::Position position) { return queues_[Mix(position) % kQueues]; }

  Novelty novelty_;
  HintQueue queues_[kQueues];
};

}  // namespace confute::internal

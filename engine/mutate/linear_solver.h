// Solves comparisons whose operand is a simple function of a choice, from two observations.
//
// A probe moves the case one step in some direction. If the gap between a comparison's operands
// changes, the line through the two observations says how far to go to close it. An equality that
// already holds gives a further direction: the one along which it keeps holding.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/mutate/matching.h"

namespace confute::internal {

class LinearSolver {
 public:
  // Notes the comparisons of the unchanged case that are worth solving, and queues probes.
  void Plan(const ComparisonLog& log, const HintContext& context);

  // Reads the log of a probe's run, and queues the moves that it suggests.
  void Observe(const Hint& probe, const ComparisonLog& log, const HintContext& context);

 private:
  static constexpr size_t kMaxWatched = 32;

  struct Watched {
    uintptr_t address;
    Operands operands;
    uint8_t slot;
    uint8_t width;
    bool is_new;
    // For an equality that holds: the first integer found to break it, and the gap's change per
    // step.
    NodeId first_integer;
    int64_t first_slope;
    bool has_gone_part_way;
  };

  void Watch(const ComparisonLog& log, const HintContext& context, bool wants_equalities);
  static void KeepEquality(Watched& watched, const Direction& direction, int64_t slope,
                           const HintContext& context);
  static void CloseGap(Watched& watched, const Direction& direction, int64_t slope,
                       const HintContext& context);

  size_t watched_count_;
  Watched watched_[kMaxWatched];
};

// Whether every value stays in range after that many steps.
bool CanMove(CaseView view, const Direction& direction, int64_t steps);

}  // namespace confute::internal

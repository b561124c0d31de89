// A failing input with all that is beside its cause pared away, and what sets it apart.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/observe/edge_clock.h"
#include "engine/observe/edge_set.h"
#include "engine/run/request.h"

namespace confute::internal {

// The positions of the outermost values that are not the simplest.
using ValuePositions = std::vector<uint32_t>;

struct ReducedFailure {
  void Visit(auto& field) {
    field(input, length, edges, usual, rare, optional, needed, non_simplest, time, calls);
  }

  std::string input;
  uint64_t length = 0;
  EdgeSet edges;
  EdgeSet usual;                    // Those that its passing neighbours often reach.
  std::vector<TimedEdge> rare;      // Those of its own that they seldom do, by edge.
  std::vector<TimedEdge> optional;  // Those of its own that some neighbour does not reach.
  EdgeSet needed;                   // Those of its own that every failing neighbour reaches.
  ValuePositions non_simplest;
  Duration time{};  // That paring took.
  uint64_t calls = 0;
};

}  // namespace confute::internal

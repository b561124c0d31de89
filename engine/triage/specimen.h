// A failing input with all that is beside its cause pared away, and what sets it apart.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/run/edge_clock.h"
#include "engine/run/edge_set.h"
#include "engine/run/request.h"

namespace confute::internal {

// The positions of the outermost values that are not the simplest.
using Needs = std::vector<uint32_t>;

struct Specimen {
  void Visit(auto& field) { field(input, length, edges, usual, rare, needs, time); }

  std::string input;
  uint64_t length = 0;
  EdgeSet edges;
  EdgeSet usual;                // Those that its passing neighbours often reach.
  std::vector<TimedEdge> rare;  // Those of its own that they seldom do, by edge.
  Needs needs;
  Duration time{};  // That paring took.
};

}  // namespace confute::internal

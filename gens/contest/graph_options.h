// Checks a graph's options for contradictions, and works out how many edges they allow.
#pragma once

#include <confute/gen/graphs.h>

#include <cstdint>

namespace confute::internal {

// Fills in defaults and implied flags, and narrows the vertices to the numbers for which some
// number of edges is in bounds. Reports misuse, in the name of `generator`, if there is none.
gen::GraphOptions ResolveGraphOptions(std::string_view generator, gen::GraphOptions options);

constexpr bool IsTreeShape(gen::GraphShape shape) {
  return shape >= gen::GraphShape::kTree && shape <= gen::GraphShape::kDeepTree;
}

// The most edges on `n` vertices. `side` is the smaller side of a bipartite graph, or the width of
// a grid. Up to WidestSide, a larger one never allows fewer.
uint64_t MostEdges(const gen::GraphOptions& options, uint64_t n, uint64_t side);
uint64_t WidestSide(const gen::GraphOptions& options, uint64_t n);
// The smallest `side` that allows min_edges.
uint64_t NarrowestSide(const gen::GraphOptions& options, uint64_t n);

}  // namespace confute::internal

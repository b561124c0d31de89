#include "gens/contest/graph_options.h"

#include <confute/internal/many.h>

#include <algorithm>
#include <climits>
#include <string>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

using gen::GraphOptions;
using gen::GraphShape;

constexpr size_t kDefaultMaxVertices = 100;
constexpr size_t kDefaultMaxEdges = 1'000'000;

// The first number in [begin, end) from which `holds` is true, or `end`.
template <class Predicate>
uint64_t FirstThatHolds(uint64_t begin, uint64_t end, Predicate holds) {
  while (begin < end) {
    const uint64_t middle = begin + (end - begin) / 2;
    if (holds(middle)) {
      end = middle;
    } else {
      begin = middle + 1;
    }
  }
  return begin;
}

uint64_t MostEdgesOn(const GraphOptions& options, uint64_t n) {
  return MostEdges(options, n, WidestSide(options, n));
}

uint64_t FewestEdgesOn(const GraphOptions& options, uint64_t n) {
  if (options.shape == GraphShape::kComplete) return MostEdgesOn(options, n);
  if (options.shape == GraphShape::kCycle) return n;
  // An odd number of vertices cannot all lie on one even cycle.
  if (options.strongly_connected && n > 1) return options.bipartite ? n + n % 2 : n;
  return options.connected ? n - 1 : 0;
}

uint64_t ShortestCycle(const GraphOptions& options) {
  if (options.simple && !options.directed) return 3;
  return options.self_loops ? 1 : 2;
}

void ImplyFlags(GraphOptions& options) {
  const GraphShape shape = options.shape;
  options.directed |= options.dag || options.strongly_connected;
  options.connected |= options.strongly_connected || IsTreeShape(shape) ||
                       shape == GraphShape::kCycle || shape == GraphShape::kGrid;
  options.simple |= shape == GraphShape::kComplete;
  if (shape == GraphShape::kForest && options.connected) options.shape = GraphShape::kTree;
}

void FillInBounds(GraphOptions& options) {
  if (options.max_vertices == kUnbounded)
    options.max_vertices = std::max<size_t>(options.min_vertices, kDefaultMaxVertices);
  if (options.max_edges == kUnbounded) {
    options.max_edges = std::max<size_t>(
        options.min_edges,
        std::clamp(2 * options.max_vertices, kDefaultMaxEdges, kMaxRecipeElements));
  }
}

// Each of the next three returns the contradiction that it finds, or an empty string.

std::string CheckBounds(const GraphOptions& options) {
  if (options.min_vertices == 0) return "min_vertices must be at least 1";
  if (options.min_vertices > options.max_vertices) {
    return Format("min_vertices is {}, above max_vertices, {}", size_t{options.min_vertices},
                  size_t{options.max_vertices});
  }
  if (options.min_edges > options.max_edges)
    return Format("min_edges is {}, above max_edges, {}", size_t{options.min_edges},
                  size_t{options.max_edges});
  if (std::max(options.max_vertices, options.max_edges) > kMaxRecipeElements)
    return Format("the limit on vertices and on edges is {}", kMaxRecipeElements);
  if (options.first_vertex > INT_MAX - static_cast<int>(options.max_vertices))
    return "first_vertex is so high that the last would not fit in an int";
  if (options.weights && options.weights->lo > options.weights->hi)
    return Format("no weight is in [{}, {}]", options.weights->lo, options.weights->hi);
  return options.arity == 0 ? "arity must be at least 1" : "";
}

std::string CheckFlags(const GraphOptions& options) {
  if (options.dag && options.self_loops) return "a dag cannot have self_loops";
  if (options.bipartite && options.self_loops) return "a bipartite graph cannot have self_loops";
  if (options.dag && options.strongly_connected) return "a dag cannot be strongly_connected";
  if (options.dag && options.shape == GraphShape::kCycle) return "a dag cannot be a cycle";
  if (options.strongly_connected && IsTreeShape(options.shape))
    return "a tree or forest cannot be strongly_connected";
  if (options.strongly_connected && options.shape == GraphShape::kGrid)
    return "a grid's edges take any direction, so it cannot be strongly_connected";
  return "";
}

// The fewest and the most edges both grow with the vertices, so the possible counts form a range.
std::string NarrowVertices(GraphOptions& options) {
  const bool is_cycle = options.shape == GraphShape::kCycle;
  const uint64_t least =
      std::max<uint64_t>(options.min_vertices, is_cycle ? ShortestCycle(options) : 1);
  const uint64_t most = options.max_vertices;
  if (least > most)
    return Format("such a cycle needs {} vertices, and max_vertices is {}", least, most);

  uint64_t first = FirstThatHolds(
      least, most + 1, [&](uint64_t n) { return MostEdgesOn(options, n) >= options.min_edges; });
  if (first > most) {
    return Format("min_edges is {}, but with max_vertices = {} such a graph has at most {}",
                  size_t{options.min_edges}, most, Count(MostEdgesOn(options, most), "edge"));
  }
  uint64_t last =
      FirstThatHolds(first, most + 1,
                     [&](uint64_t n) { return FewestEdgesOn(options, n) > options.max_edges; }) -
      1;
  if (last < first) {
    return Format(
        "max_edges is {}, but n must be at least {}, and such a graph then has at least {}",
        size_t{options.max_edges}, first, Count(FewestEdgesOn(options, first), "edge"));
  }
  if (is_cycle && options.bipartite) {
    first += first % 2;
    last -= last % 2;
    if (last < first) return "a bipartite cycle has an even length, and none is in bounds";
  }
  options.min_vertices = first;
  options.max_vertices = last;
  return "";
}

}  // namespace

GraphOptions ResolveGraphOptions(std::string_view generator, GraphOptions options) {
  ImplyFlags(options);
  FillInBounds(options);
  std::string contradiction = CheckBounds(options);
  if (contradiction.empty()) contradiction = CheckFlags(options);
  if (contradiction.empty()) contradiction = NarrowVertices(options);
  if (!contradiction.empty()) ReportMisuse(Format("gen::{}: {}", generator, contradiction));
  return options;
}

uint64_t MostEdges(const GraphOptions& options, uint64_t n, uint64_t side) {
  if (IsTreeShape(options.shape) || options.shape == GraphShape::kForest) return n - 1;
  if (options.shape == GraphShape::kCycle) return n;
  if (options.shape == GraphShape::kGrid) return 2 * n - side - (n + side - 1) / side;
  uint64_t pairs = options.bipartite ? side * (n - side) : n * (n - 1) / 2;
  if (options.directed && !options.dag) pairs *= 2;
  if (options.self_loops) pairs += n;
  return options.simple || pairs == 0 ? pairs : UINT64_MAX;
}

uint64_t WidestSide(const GraphOptions& options, uint64_t n) {
  if (options.shape != GraphShape::kGrid) return n / 2;
  return FirstThatHolds(1, n + 1, [&](uint64_t width) { return width * width > n; }) - 1;
}

uint64_t NarrowestSide(const GraphOptions& options, uint64_t n) {
  const uint64_t widest = WidestSide(options, n);
  return FirstThatHolds(std::min<uint64_t>(1, widest), widest, [&](uint64_t side) {
    return MostEdges(options, n, side) >= options.min_edges;
  });
}

}  // namespace confute::internal

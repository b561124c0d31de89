// Checks a graph against its options from the definitions, sharing nothing with the generator.
#pragma once

#include <confute/gen/graphs.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

namespace confute::testing {

using Neighbours = std::vector<std::vector<int>>;

inline Neighbours NeighboursOf(const Graph& graph, bool forwards, bool backwards) {
  Neighbours neighbours(graph.n);
  for (const auto& [u, v, w] : graph.edges) {
    if (forwards) neighbours[u - graph.first_vertex].push_back(v - graph.first_vertex);
    if (backwards) neighbours[v - graph.first_vertex].push_back(u - graph.first_vertex);
  }
  return neighbours;
}

// From the first vertex that no earlier search reached, and so on. Each such root has depth 0.
inline std::vector<int> Depths(const Neighbours& neighbours) {
  std::vector<int> depths(neighbours.size(), -1);
  for (int root = 0; root < std::ssize(neighbours); ++root) {
    if (depths[root] >= 0) continue;
    depths[root] = 0;
    std::vector<int> queue = {root};
    for (size_t i = 0; i < queue.size(); ++i) {
      for (const int next : neighbours[queue[i]]) {
        if (depths[next] >= 0) continue;
        depths[next] = depths[queue[i]] + 1;
        queue.push_back(next);
      }
    }
  }
  return depths;
}

inline size_t CountRoots(const Neighbours& neighbours) {
  const std::vector<int> depths = Depths(neighbours);
  return std::count(depths.begin(), depths.end(), 0);
}

inline bool IsBipartite(const Graph& graph) {
  const std::vector<int> depths = Depths(NeighboursOf(graph, true, true));
  return std::all_of(graph.edges.begin(), graph.edges.end(), [&](const Edge& edge) {
    return depths[edge.u - graph.first_vertex] != depths[edge.v - graph.first_vertex];
  });
}

inline bool IsAcyclic(const Graph& graph) {
  const Neighbours successors = NeighboursOf(graph, true, false);
  std::vector<int> waiting(graph.n);
  for (const Edge& edge : graph.edges) ++waiting[edge.v - graph.first_vertex];
  std::vector<int> order;
  for (int vertex = 0; vertex < graph.n; ++vertex) {
    if (waiting[vertex] == 0) order.push_back(vertex);
  }
  for (size_t i = 0; i < order.size(); ++i) {
    for (const int next : successors[order[i]]) {
      if (--waiting[next] == 0) order.push_back(next);
    }
  }
  return std::ssize(order) == graph.n;
}

inline bool HasShape(const Graph& graph, const gen::GraphOptions& options) {
  using gen::GraphShape;
  const Neighbours neighbours = NeighboursOf(graph, true, true);
  const size_t n = graph.n;
  const size_t m = graph.edges.size();
  const bool is_connected = CountRoots(neighbours) == 1;
  const bool is_tree = is_connected && m == n - 1;
  size_t degree = 0;
  size_t inner_degree = 0;  // Among the vertices that are no leaves.
  for (const std::vector<int>& around : neighbours) {
    degree = std::max(degree, around.size());
    inner_degree = std::max<size_t>(inner_degree,
                                    std::count_if(around.begin(), around.end(),
                                                  [&](int v) { return neighbours[v].size() > 1; }));
  }
  switch (options.shape) {
    case GraphShape::kAny:
      return true;
    case GraphShape::kPath:
      return is_tree && degree <= 2;
    case GraphShape::kStar:
      return is_tree && degree == n - 1;
    case GraphShape::kCaterpillar:
      return is_tree && inner_degree <= 2;
    case GraphShape::kKaryTree:
      return is_tree && degree <= options.arity + 1;
    case GraphShape::kForest:
      return m + CountRoots(neighbours) == n;
    case GraphShape::kCycle:
      return is_connected && m == n && degree == 2 &&
             (!graph.directed || CountRoots(NeighboursOf(graph, true, false)) == 1);
    case GraphShape::kComplete: {
      const size_t pairs = options.bipartite ? n * n / 4 : n * (n - 1) / 2;
      return m == pairs * (graph.directed && !options.dag ? 2 : 1) + (options.self_loops ? n : 0);
    }
    case GraphShape::kGrid:
      return is_connected && degree <= 4 && IsBipartite(graph);
    default:
      return is_tree;
  }
}

// The first option that the graph does not meet, or nothing.
inline std::string_view FindViolation(const Graph& graph, const gen::GraphOptions& options) {
  const size_t n = graph.n;
  if (n < options.min_vertices || n > options.max_vertices) return "vertices";
  if (graph.edges.size() < options.min_edges || graph.edges.size() > options.max_edges)
    return "edges";
  if (graph.directed != (options.directed || options.dag || options.strongly_connected))
    return "directed";
  std::set<std::pair<int, int>> pairs;
  for (const auto& [u, v, w] : graph.edges) {
    if (std::min(u, v) < options.first_vertex || std::max(u, v) >= options.first_vertex + graph.n)
      return "first_vertex";
    if (options.weights ? !w || *w < options.weights->lo || *w > options.weights->hi
                        : w.has_value())
      return "weights";
    if (u == v && !options.self_loops) return "self_loops";
    const bool is_new =
        (graph.directed || u < v ? pairs.emplace(u, v) : pairs.emplace(v, u)).second;
    if (!is_new && options.simple) return "simple";
  }
  if (options.connected && CountRoots(NeighboursOf(graph, true, true)) > 1) return "connected";
  if (options.strongly_connected && (CountRoots(NeighboursOf(graph, true, false)) > 1 ||
                                     CountRoots(NeighboursOf(graph, false, true)) > 1)) {
    return "strongly_connected";
  }
  if (options.dag && !IsAcyclic(graph)) return "dag";
  if (options.bipartite && !IsBipartite(graph)) return "bipartite";
  return HasShape(graph, options) ? "" : "shape";
}

}  // namespace confute::testing

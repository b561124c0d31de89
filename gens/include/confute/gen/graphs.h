// Generators of graphs and trees, from one vertex to millions.
//
//   confute::Graph roads = s.Draw("roads", gen::Graphs({.max_vertices = 100'000,
//                                                       .weights = {{1, 1000}},
//                                                       .connected = true}));
//
// They shrink towards fewer edges, fewer vertices, weights near 0 and vertices numbered in order.
#pragma once

#include <confute/gen/size.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace confute {

struct Edge {
  int u = 0;
  int v = 0;
  std::optional<int64_t> w = std::nullopt;

  template <class Writer>
  CONFUTE_INTERNAL_UNCOVERED_INLINE void WriteTokens(Writer& out) const {
    w ? out.Tokens(u, v, *w) : out.Tokens(u, v);
  }
  friend bool operator==(const Edge&, const Edge&) = default;
};

// An undirected edge is listed once, with either end first.
struct Graph {
  int n = 0;
  std::vector<Edge> edges = {};
  bool directed = false;
  int first_vertex = 1;

  // `n m`, and then a line for each edge.
  template <class Writer>
  CONFUTE_INTERNAL_UNCOVERED void WriteTokens(Writer& out) const {
    out.Tokens(n, edges.size());
    for (const Edge& edge : edges) {
      out.Line();
      out.Tokens(edge);
    }
  }
  friend bool operator==(const Graph&, const Graph&) = default;
};

// Returns the graph in Graphviz's DOT language.
std::string ToDot(const Graph& graph);

namespace gen {

enum class GraphShape : uint8_t {
  kAny,
  kTree,         // Any of the next six.
  kUniformTree,  // Every labelled tree is about as likely as any other.
  kPath,
  kStar,
  kCaterpillar,
  kKaryTree,  // Filled level by level, with `arity` children for each vertex.
  kDeepTree,  // Each vertex hangs from one of the four before it.
  kForest,
  kCycle,
  kComplete,  // Every edge that the flags allow, once. If bipartite, its sides are halves.
  kGrid,      // Its last row may be short, and it loses edges from the end to stay in bounds.
};

struct WeightBounds {
  int64_t lo = 0;
  int64_t hi = 0;
};

struct GraphOptions {
  Size min_vertices = 1;
  Size max_vertices = internal::kUnbounded;  // By default 100.
  Size min_edges = 0;
  Size max_edges = internal::kUnbounded;  // By default a million, or two for each vertex.
  std::optional<WeightBounds> weights = std::nullopt;
  bool simple = true;  // No pair repeats. In a directed graph, u v and v u are different pairs.
  bool self_loops = false;
  bool directed = false;
  bool connected = false;           // Ignoring direction.
  bool strongly_connected = false;  // Implies directed.
  bool dag = false;                 // Implies directed.
  bool bipartite = false;
  GraphShape shape = GraphShape::kAny;
  size_t arity = 2;
  int first_vertex = 1;
  bool relabel = true;  // If not, a parent has a lower number than its children.
  bool shuffle = true;  // If not, a spanning tree's edges come first, from its root outwards.
};

struct TreeOptions {
  Size min_vertices = 1;
  Size max_vertices = internal::kUnbounded;  // By default 100.
  std::optional<WeightBounds> weights = std::nullopt;
  GraphShape shape = GraphShape::kTree;
  size_t arity = 2;
  int first_vertex = 1;
  bool relabel = true;  // If not, a parent has a lower number than its children.
  bool shuffle = true;  // If not, each edge is `parent child`, and a parent's own comes first.
};

}  // namespace gen

namespace internal {

class GraphGenerator : public NodeGenerator<GraphGenerator, Graph> {
 public:
  explicit GraphGenerator(const gen::GraphOptions& options);
  explicit GraphGenerator(const gen::TreeOptions& options);

  Graph DrawNode(Source& source, Tag tag) const;

 private:
  gen::GraphOptions options_;  // Resolved, so that every number of vertices in bounds is possible.
};

template <>
struct OwnPrinter<Edge> {
  static void Print(const Edge& edge, Printer& out);
};
template <>
struct OwnPrinter<Graph> {
  static void Print(const Graph& graph, Printer& out);
};

}  // namespace internal

namespace gen {

// Options that no graph can meet are reported at once.
inline auto Graphs(const GraphOptions& options = {}) { return internal::GraphGenerator(options); }

// Undirected trees, by default in a mix of shapes.
inline auto Trees(const TreeOptions& options = {}) { return internal::GraphGenerator(options); }

}  // namespace gen
}  // namespace confute

// Writes graphs as text: as initializers for reports, and as DOT for Graphviz.

#include <confute/gen/graphs.h>

#include "engine/support/format.h"

namespace confute {

std::string ToDot(const Graph& graph) {
  std::string text = graph.directed ? "digraph {\n" : "graph {\n";
  for (int i = 0; i < graph.n; ++i) text += internal::Format("  {};\n", graph.first_vertex + i);
  for (const auto& [u, v, w] : graph.edges) {
    text += internal::Format("  {} {} {}{};\n", u, graph.directed ? "->" : "--", v,
                             w ? internal::Format(" [label=\"{}\"]", *w) : "");
  }
  return text + "}\n";
}

namespace internal {

void OwnPrinter<Edge>::Print(const Edge& edge, Printer& out) {
  out.Write(Format("{{{}, {}", edge.u, edge.v));
  if (edge.w) {
    out.Write(", ");
    out.Signed(*edge.w);
  }
  out.Write("}");
}

void OwnPrinter<Graph>::Print(const Graph& graph, Printer& out) {
  out.Write(Format("{{.n = {}, .edges = ", graph.n));
  internal::Print(graph.edges, out);
  if (graph.directed) out.Write(", .directed = true");
  if (graph.first_vertex != 1) out.Write(Format(", .first_vertex = {}", graph.first_vertex));
  out.Write("}");
}

}  // namespace internal
}  // namespace confute

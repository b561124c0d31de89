// A directed graph with weights, loops and repeated edges, and a vertex to start from. A solution
// prints how many vertices it reaches, and the sum of their distances. From the top of the
// checkout:
//
//   ./run example weighted_digraph --test-dir /tmp/digraph
//       --correct-code fuzz_targets/weighted_digraph/correct.cc
//       --user-code fuzz_targets/weighted_digraph/first_path.cc

#include <confute/gen/contest.h>
#include <confute/stress.h>

namespace gen = confute::gen;

CONFUTE_INPUT(confute::Source& s, confute::Lines& out) {
  const confute::Graph graph = s.Draw("graph", gen::Graphs({.max_vertices = 1'000'000,
                                                            .max_edges = 1'000'000,
                                                            .weights = {{0, 100'000'000}},
                                                            .simple = false,
                                                            .self_loops = true,
                                                            .directed = true}));
  out.Line(graph.n, graph.edges.size());
  out.Each(graph.edges);
  out.Line(s.Draw("start", gen::Integers(1, graph.n)));
}

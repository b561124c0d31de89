// The generators for contests, machines and stages.

#include <confute/gen/contest.h>
#include <confute/machine.h>
#include <confute/network.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/formats/catalog.h"

namespace confute::catalog {
namespace {

struct Create {
  New<int> cell;
  void Run(int& /*system*/) const { cell.Set(0); }
  void Apply(int& count) const { ++count; }
};
struct Store {
  Ref<int> cell;
  int8_t value;
  void Run(int& /*system*/) const { *cell = value; }  // NOLINT(bugprone-signed-char-misuse)
};
struct Destroy {
  Consumed<int> cell;
  void Run(int& /*system*/) const {}
  void Apply(int& count) const { --count; }
};
using Cells = Machine<int, Create, Store, Destroy>;

struct Append {
  int digit = 1;
  bool twice = false;
  void Fill(FreeFields& free, const std::string& /*text*/) {
    free.Draw(digit, gen::Integers(0, 9));
    free.Draw(twice);
  }
  void Apply(std::string& text) const {
    text.append(twice ? 2 : 1, static_cast<char>('0' + digit));
  }
};
struct Trim {
  static bool Precondition(const std::string& text) { return !text.empty(); }
  static void Apply(std::string& text) { text.pop_back(); }
};

Pipeline<std::string> Edits() {
  using namespace script;  // NOLINT(google-build-using-namespace)
  const Events<std::string, Append, Trim> events;
  return Pipeline(std::string())
      .Then("first", events, {Free(Append{}, &Append::digit), Maybe(Trim{}), Repeat(2, AnyEvent())})
      .Then("second", events, Repeat(0, 6, OneOf({Trim{}, Free<Append>()})));
}

template <class T>
bool AreDistinct(const std::vector<T>& values) {
  return std::set(values.begin(), values.end()).size() == values.size();
}

auto HasEdges(size_t least, size_t most) {
  return [=](const Graph& graph) {
    const auto is_vertex = Between(graph.first_vertex, graph.first_vertex + graph.n - 1);
    return Sized(least, most, [&](const Edge& edge) {
      return is_vertex(edge.u) && is_vertex(edge.v);
    })(graph.edges);
  };
}

Entry Shaped(std::string name, gen::GraphShape shape) {
  return Make(std::move(name), gen::Graphs({.min_vertices = 3, .max_vertices = 12, .shape = shape}),
              HasEdges(0, 66));
}

}  // namespace

std::vector<Entry> SystemEntries() {
  using Shape = gen::GraphShape;
  const auto percent = gen::Integers(1, 100);
  const std::vector<int> sent = {1, 2, 3, 4};
  std::vector<int> forty(40);
  std::iota(forty.begin(), forty.end(), 0);
  return {
      Make("Sizes", gen::Sizes(1, 1000), Between(1, 1000)),
      Make("Many", gen::Many(percent, {.max_size = 200}), Sized(0, 200, Between(1, 100))),
      Make("ManyFromARecipe", gen::Many(percent, {1001, 1010}), Sized(1001, 1010, Between(1, 100))),
      Make("ManyComposites",
           gen::Many(gen::Tuples(gen::Floats(-1.0, 1.0), gen::Text({.max_size = 3}),
                                 gen::Vectors(gen::Optionals(percent), {.max_size = 2})),
                     {.max_size = 90}),
           Sized(0, 90)),
      Make("DistinctIntegers", gen::DistinctIntegers(-5, 200, {.max_size = 150}),
           AreDistinct<int64_t>),
      Make("Orders", gen::Orders({1, 150}),
           [](const auto& p) {
             return AreDistinct(p) && Sized(1, 150, Between<int64_t>(1, 150))(p);
           }),
      Make("Partitions", gen::Partitions(500, {.max_parts = 100}),
           [](const auto& parts) { return std::reduce(parts.begin(), parts.end()) == 500; }),
      Make("Letters", gen::Letters({.max_size = 150}), Sized(1, 150, Between('a', 'z'))),
      Make("Grids", gen::Grids(gen::Elements(".#"), {.max_rows = 12, .max_columns = 12}),
           Sized(1, 12, Sized(1, 12))),
      Make("Queries",
           gen::Queries({.hi = 50, .max_size = 90}, gen::PointQuery("U", percent),
                        gen::RangeQuery("Q")),
           Sized(1, 90, [](const Query& q) { return 1 <= q.l && q.l <= q.r && q.r <= 50; })),
      Make("Points", gen::Points({.lo = -9, .hi = 9, .max_size = 100}), AreDistinct<Point>),
      Make("ConvexPolygons", gen::ConvexPolygons({.lo = 0, .hi = 9000, .max_size = 90}),
           Sized(3, 90,
                 [](Point p) { return std::min(p.x, p.y) >= 0 && std::max(p.x, p.y) <= 9000; })),
      Make("Graphs", gen::Graphs({.max_vertices = 20, .max_edges = 100, .weights = {{0, 999}}}),
           HasEdges(0, 100)),
      Make("Multigraphs",
           gen::Graphs({.max_edges = 90, .simple = false, .self_loops = true, .directed = true}),
           HasEdges(0, 90)),
      Make("ConnectedDags", gen::Graphs({.max_vertices = 15, .connected = true, .dag = true}),
           HasEdges(0, 105)),
      Make("StronglyConnected", gen::Graphs({.max_vertices = 9, .strongly_connected = true}),
           HasEdges(0, 72)),
      Make("Bipartite", gen::Graphs({.max_vertices = 9, .connected = true, .bipartite = true}),
           HasEdges(0, 20)),
      Make("Trees", gen::Trees({.max_vertices = 150, .weights = {{-5, 5}}}), HasEdges(0, 149)),
      Shaped("UniformTrees", Shape::kUniformTree),
      Shaped("Paths", Shape::kPath),
      Shaped("Stars", Shape::kStar),
      Shaped("Caterpillars", Shape::kCaterpillar),
      Shaped("KaryTrees", Shape::kKaryTree),
      Shaped("DeepTrees", Shape::kDeepTree),
      Shaped("Forests", Shape::kForest),
      Shaped("Cycles", Shape::kCycle),
      Shaped("CompleteGraphs", Shape::kComplete),
      Shaped("GridGraphs", Shape::kGrid),

      Make("SequentialPrograms", gen::SequentialPrograms<Cells>({.max_steps = 12})),
      Make("ParallelPrograms", gen::ParallelPrograms<Cells>({.max_threads = 3})),
      Make("Pipelines", Edits(), Sized(0, 17, Between('0', '9'))),
      Make("Deliveries", gen::Deliveries(sent), AreDistinct<int>),
      Make("DeliveriesOfMany", gen::Deliveries(forty, {.max_effects = 4}), Sized(36, 40)),
      Make("DeliveriesWithDuplicates",
           gen::Deliveries(sent, {.max_effects = 8, .duplicates = true}),
           Sized(0, 12, Between(1, 4))),
      Make("DeliveriesInAnyOrder", gen::DeliveriesInAnyOrder(sent, 3), AreDistinct<int>),
  };
}

}  // namespace confute::catalog

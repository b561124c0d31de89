// Draws a graph's choices, in the layout that node_types.h gives. What the builder makes of a
// choice is recorded in its place, so that an edge keeps its meaning when another is deleted.

#include <confute/gen/graphs.h>
#include <confute/internal/large_layout.h>
#include <confute/internal/many.h>
#include <confute/internal/trace.h>

#include <optional>
#include <string>
#include <utility>

#include "engine/support/format.h"
#include "engine/support/permutation.h"
#include "gens/contest/graph_builder.h"
#include "gens/contest/graph_options.h"

namespace confute::internal {
namespace {

using gen::GraphShape;

// Graphviz takes minutes over more, and nobody could read the result.
constexpr size_t kMaxPicturedSize = 1000;

constexpr GraphShape kMixedTreeShapes[] = {GraphShape::kUniformTree, GraphShape::kPath,
                                           GraphShape::kStar,        GraphShape::kCaterpillar,
                                           GraphShape::kKaryTree,    GraphShape::kDeepTree};

consteval Tag GraphPart(std::string_view name, uint32_t type = 0) { return {HashName(name), type}; }

class GraphDrawer {
 public:
  GraphDrawer(Chooser& chooser, const gen::GraphOptions& options, std::string_view name)
      : chooser_(chooser), options_(options), name_(name.empty() ? "graph" : name) {}

  Graph Run() {
    const Chooser::Mark shape_mark = chooser_.GetMark();
    tree_shape_ = DrawTreeShape();
    n_ = DrawVertexCount();
    GraphBuilder builder(options_, n_, tree_shape_, DrawSide());
    const size_t tree_size = GraphBuilder::HasTree(options_) ? n_ - 1 : 0;
    DrawEdges(GraphPart("tree"), "The list of tree edges", {tree_size, tree_size},
              TreeDrawer(*this, builder));
    // A short tree is recorded as a list, which keeps no trace of the contraction. So record the
    // first shape, which allows any parents.
    if (contraction_ && IsMixed() && tree_size <= kMaxSpelledOutElements)
      chooser_.Amend(shape_mark, 0);
    DrawEdges(GraphPart("edges"), "The list of edges", builder.EndTree(),
              EdgeDrawer(*this, builder));
    Graph graph = RelabelAndShuffle();
    if (IsTracing() && graph.n + graph.edges.size() <= kMaxPicturedSize)
      Attach("dot", ToDot(graph));
    return graph;
  }

 private:
  struct WeightedEdge {
    VertexPair ends;
    int64_t weight;
  };

  // Gives each of DrawMany's elements its ends and then its weight.
  struct EdgeDrawer : ElementDrawer {
    EdgeDrawer(GraphDrawer& graph, GraphBuilder& builder) : graph(graph), builder(builder) {}
    virtual ~EdgeDrawer() = default;

    void Expect(size_t count) override {
      graph.edges_.reserve(graph.edges_.size() + count);
      builder.Expect(count);
    }
    void Draw(size_t /*index*/) override { graph.AddEdge(graph.DrawOtherEdge(builder)); }

    GraphDrawer& graph;
    GraphBuilder& builder;
  };

  // A gap in a tree's recipe contracts its edges, and leaves the rest of the tree as it was.
  struct TreeDrawer final : EdgeDrawer {
    using EdgeDrawer::EdgeDrawer;

    void Expect(size_t count) override { graph.edges_.reserve(count); }
    void Draw(size_t index) override { graph.AddEdge(graph.DrawTreeEdge(builder, index + 1)); }
    size_t MostToPreview() const override {
      const bool may_contract =
          GraphBuilder::HasTree(graph.options_) && graph.tree_shape_ != GraphShape::kGrid;
      return may_contract ? graph.options_.max_vertices - 1 : 0;
    }
    void Preview(size_t index, size_t count, bool is_kept) override {
      if (index == 0)
        graph.contraction_.emplace(static_cast<uint32_t>(count + 1), graph.tree_shape_,
                                   graph.options_.arity);
      graph.contraction_->Add(static_cast<uint32_t>(graph.chooser_.Unsigned({}, 0, count)),
                              is_kept);
    }
  };

  GraphShape RequiredTreeShape() const {
    // Back edges are sure to join opposite sides of a bipartite graph only if the tree is a path.
    const bool is_path =
        options_.shape == GraphShape::kCycle || (options_.strongly_connected && options_.bipartite);
    return is_path ? GraphShape::kPath : options_.shape;
  }

  bool IsMixed() const {
    const GraphShape shape = RequiredTreeShape();
    return options_.connected && (shape == GraphShape::kAny || shape == GraphShape::kTree);
  }

  GraphShape DrawTreeShape() {
    const size_t index =
        chooser_.Index(GraphPart("shape"), IsMixed() ? std::size(kMixedTreeShapes) : 1);
    if (index > 0) chooser_.NoteRepeat();  // The first shape includes all the others.
    return IsMixed() ? kMixedTreeShapes[index] : RequiredTreeShape();
  }

  uint32_t DrawVertexCount() {
    const Chooser::Mark mark = chooser_.GetMark();
    size_t n =
        DrawSize(chooser_, GraphPart("n").label, {options_.min_vertices, options_.max_vertices});
    if (options_.shape == GraphShape::kCycle && options_.bipartite)
      chooser_.Amend(mark, n += n % 2);
    return static_cast<uint32_t>(n);
  }

  uint32_t DrawSide() {
    const uint64_t narrowest = NarrowestSide(options_, n_);
    const uint64_t widest = WidestSide(options_, n_);
    // A spanning tree makes the sides, and needs only a lower bound for them.
    const bool is_drawn =
        options_.shape == GraphShape::kGrid ||
        (options_.shape == GraphShape::kAny && options_.bipartite && !options_.connected);
    const uint64_t slack =
        chooser_.Unsigned(GraphPart("side"), 0, is_drawn ? widest - narrowest : 0);
    const bool is_bound = options_.shape == GraphShape::kAny && options_.connected;
    return static_cast<uint32_t>(is_bound ? narrowest : widest - slack);
  }

  void DrawEdges(Tag tag, std::string_view part, SizeRange size, EdgeDrawer&& edges) {
    DrawMany(chooser_, tag, IsTracing() ? Format("{} of {}", part, name_) : "", size, edges);
    // A recipe's choices leave no nodes to describe.
    const uint32_t end = chooser_.GetMark().nodes;
    while (!weight_marks_.empty() && weight_marks_.back().second.nodes >= end)
      weight_marks_.pop_back();
  }

  uint32_t DrawVertex(Tag tag) { return static_cast<uint32_t>(chooser_.Unsigned(tag, 0, n_ - 1)); }

  VertexPair DrawTreeEdge(GraphBuilder& builder, size_t child) {
    const Chooser::Mark mark = chooser_.GetMark();
    uint32_t parent = DrawVertex(GraphPart("parent"));
    if (contraction_) parent = contraction_->ParentOf(child);
    if (!contraction_ || !IsMixed()) parent = builder.FitParent(parent);
    chooser_.Amend(mark, parent);
    const uint32_t last = builder.LastDirection();
    const uint64_t direction = last == 0 ? 0 : chooser_.Unsigned(GraphPart("direction"), 0, last);
    return builder.Attach(parent, static_cast<uint32_t>(direction));
  }

  VertexPair DrawOtherEdge(GraphBuilder& builder) {
    const Chooser::Mark u_mark = chooser_.GetMark();
    const uint32_t u = DrawVertex(GraphPart("u"));
    const Chooser::Mark v_mark = chooser_.GetMark();
    const uint32_t v = DrawVertex(GraphPart("v"));
    const bool is_free = builder.IsNextFree();
    const VertexPair edge = builder.Join({u, v});
    if (edge.u != u) chooser_.Amend(u_mark, edge.u);
    if (edge.v != v) chooser_.Amend(v_mark, edge.v);
    // An enumeration needs each set of edges once, and leaves their order to the shuffle.
    if (is_free && (std::pair(u, v) < last_free_edge_ || (!options_.directed && u > v)))
      chooser_.NoteRepeat();
    if (is_free) last_free_edge_ = {u, v};
    return edge;
  }

  int64_t DrawWeight() {
    if (!options_.weights) return 0;
    if (chooser_.describing()) weight_marks_.emplace_back(edges_.size(), chooser_.GetMark());
    const auto [lo, hi] = *options_.weights;
    return static_cast<int64_t>(lo < 0 ? chooser_.Signed(GraphPart("w"), lo, hi)
                                       : chooser_.Unsigned(GraphPart("w"), lo, hi));
  }

  // Sets the fields in place, since copying a whole edge would stall on the store into the PairSet.
  void AddEdge(VertexPair ends) {
    const int64_t weight = DrawWeight();
    WeightedEdge& edge = edges_.emplace_back();
    edge.ends = ends;
    edge.weight = weight;
  }

  uint64_t DrawKey(Tag tag, bool is_wanted, uint64_t size) {
    return chooser_.Unsigned(tag, 0, is_wanted ? KeyedPermutation::LastKey(size) : 0);
  }

  // Hides the order in which the graph was built.
  Graph RelabelAndShuffle() {
    const auto m = static_cast<uint32_t>(edges_.size());
    const KeyedPermutation label(n_, DrawKey(GraphPart("labels"), options_.relabel, n_));
    const uint64_t order_key = DrawKey(GraphPart("order"), options_.shuffle, m);
    const KeyedPermutation place(m, order_key);
    const bool may_reverse = order_key != 0 && !options_.directed;
    if (!options_.directed)
      chooser_.NoteCaveat("undirected edges are not tried with each of their ends first");

    Graph graph = {static_cast<int>(n_), std::vector<Edge>(m), options_.directed,
                   options_.first_vertex};
    for (uint32_t i = 0; i < m; ++i) {
      Edge& edge = graph.edges[place(i)];
      edge.u = options_.first_vertex + static_cast<int>(label(edges_[i].ends.u));
      edge.v = options_.first_vertex + static_cast<int>(label(edges_[i].ends.v));
      if (may_reverse && Mix(Combine(order_key, i)) % 2 == 1) std::swap(edge.u, edge.v);
      if (options_.weights) edge.w = edges_[i].weight;
    }
    for (const auto& [i, mark] : weight_marks_) {
      chooser_.Describe(mark, {Format(".edges[{}].w", place(static_cast<uint32_t>(i))), "int64_t",
                               std::to_string(edges_[i].weight)});
    }
    return graph;
  }

  Chooser& chooser_;
  const gen::GraphOptions& options_;
  std::string_view name_;
  GraphShape tree_shape_ = GraphShape::kAny;
  uint32_t n_ = 0;
  std::optional<Contraction> contraction_;
  std::vector<WeightedEdge> edges_;
  std::pair<uint32_t, uint32_t> last_free_edge_;
  std::vector<std::pair<size_t, Chooser::Mark>> weight_marks_;  // By edge, while describing.
};

}  // namespace

GraphGenerator::GraphGenerator(const gen::GraphOptions& options)
    : options_(ResolveGraphOptions("Graphs", options)) {}

GraphGenerator::GraphGenerator(const gen::TreeOptions& options)
    : options_(ResolveGraphOptions("Trees", {.min_vertices = options.min_vertices,
                                             .max_vertices = options.max_vertices,
                                             .weights = options.weights,
                                             .shape = options.shape,
                                             .arity = options.arity,
                                             .first_vertex = options.first_vertex,
                                             .relabel = options.relabel,
                                             .shuffle = options.shuffle})) {
  if (!IsTreeShape(options.shape))
    ReportMisuse("gen::Trees: that shape is no tree; use gen::Graphs");
}

Graph GraphGenerator::DrawNode(Source& source, Tag tag) const {
  Chooser& chooser = ChooserOf(source);
  chooser.OpenGroup({tag.label, kGraphType});
  const SpanCloser closer(chooser);
  return GraphDrawer(chooser, options_, StateOf(source).draw_name).Run();
}

}  // namespace confute::internal

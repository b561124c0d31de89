// Passes that change a graph's structure. Each edit keeps the order of the labels and of the edges
// that remain, and renumbers later draws of vertices so that they mean the same ones.

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/features/large/collections.h"
#include "engine/features/large/large.h"
#include "engine/shrink/sweeps.h"
#include "engine/support/permutation.h"

namespace confute::internal {
namespace {

// Vertices and edges are dropped one at a time only from graphs with no more vertices than this.
constexpr uint32_t kMaxVerticesToTry = 2000;
constexpr uint64_t kKeysForEachVertex = 8;

// The nodes of one graph. Vertices are numbered as they are drawn, before they get their labels.
struct GraphNodes {
  NodeId id;
  NodeId count;
  std::vector<NodeId> tree_edges;  // Element i joins vertex i + 1 to its parent.
  std::vector<NodeId> other_edges;
  NodeId labels;
  NodeId order;
  uint32_t n;
  bool is_listed;  // Whether all edges are in those two, and none comes from a recipe.
};

std::optional<GraphNodes> FindGraph(const Tree& tree, NodeId id) {
  if (id >= tree.size() || !IsGraph(tree[id])) return std::nullopt;
  const std::vector<NodeId> parts = tree.Children(id);
  if (parts.size() != kGraphParts) return std::nullopt;  // Its generator was interrupted.
  const auto is_list = [&](NodeId form) { return tree[form + 1].kind == Kind::kList; };
  const auto elements = [&](NodeId form) {
    return is_list(form) ? tree.Children(form + 1) : std::vector<NodeId>();
  };
  return GraphNodes{.id = id,
                    .count = parts[kGraphCount],
                    .tree_edges = elements(parts[kGraphTree]),
                    .other_edges = elements(parts[kGraphEdges]),
                    .labels = parts[kGraphLabels],
                    .order = parts[kGraphOrder],
                    .n = static_cast<uint32_t>(tree[parts[kGraphCount]].value),
                    .is_listed = is_list(parts[kGraphTree]) && is_list(parts[kGraphEdges])};
}

// An edge of the tree has one end in its choices, and the others have two.
uint32_t EndOf(const Tree& tree, NodeId edge, NodeId end) {
  return static_cast<uint32_t>(tree[edge + 1 + end].value);
}

// The later integers that range over as many values as there are vertices.
std::vector<NodeId> FindVertexDraws(const Tree& tree, const GraphNodes& graph) {
  const auto is_vertex = [&](const Node& node) {
    return node.kind == Kind::kInteger && node.hi - node.lo + 1 == graph.n;
  };
  return FindNodes(tree, is_vertex, tree.After(graph.id));
}

KeyedPermutation LabelsOf(const Tree& tree, const GraphNodes& graph) {
  return {graph.n, tree[graph.labels].value};
}

std::vector<uint32_t> VerticesByLabel(const Tree& tree, const GraphNodes& graph) {
  const KeyedPermutation label = LabelsOf(tree, graph);
  std::vector<uint32_t> vertices(graph.n);
  for (uint32_t vertex = 0; vertex < graph.n; ++vertex) vertices[label(vertex)] = vertex;
  return vertices;
}

// The key of the permutation that orders `kept` as `old` did. They must be at most kMaxRanked.
uint64_t KeyForSameOrder(const KeyedPermutation& old, std::vector<uint32_t> kept) {
  for (uint32_t& index : kept) index = old(index);
  return KeyedPermutation::KeyOf(kept);
}

// A smaller graph that is made by dropping edges and merging vertices.
struct GraphMinor {
  std::vector<uint32_t> kept;  // Ascending.
  uint32_t merged_into = 0;    // Takes the place of every vertex that is not kept.
  std::vector<NodeId> dropped_edges = {};

  bool Keeps(uint32_t vertex) const { return absl::c_binary_search(kept, vertex); }
  uint32_t NumberOf(uint32_t vertex) const {
    const auto found = absl::c_lower_bound(kept, Keeps(vertex) ? vertex : merged_into);
    return static_cast<uint32_t>(found - kept.begin());
  }
};

// Keeps all vertices but those in [begin, end).
GraphMinor WithoutVertices(const GraphNodes& graph, uint64_t begin, uint64_t end,
                           uint32_t merged_into) {
  GraphMinor minor = {.kept = {}, .merged_into = merged_into};
  for (uint32_t vertex = 0; vertex < graph.n; ++vertex) {
    if (vertex < begin || vertex >= end) minor.kept.push_back(vertex);
  }
  return minor;
}

// For many vertices no key keeps the order of all labels. Then look for one that keeps the first
// label on its vertex, since programs take that for the root or the start.
uint64_t ChooseLabels(const Tree& tree, const GraphNodes& graph, const GraphMinor& minor,
                      uint32_t first_vertex) {
  const auto size = static_cast<uint32_t>(minor.kept.size());
  if (size <= KeyedPermutation::kMaxRanked)
    return KeyForSameOrder(LabelsOf(tree, graph), minor.kept);
  const uint64_t old_key = tree[graph.labels].value;
  const uint32_t first = minor.NumberOf(first_vertex);
  for (uint64_t step = 0; old_key != 0 && step < kKeysForEachVertex * size; ++step) {
    if (KeyedPermutation(size, old_key + step)(first) == 0) return old_key + step;
  }
  return old_key;
}

void UpdateLaterDraws(const Tree& tree, const GraphNodes& graph, const GraphMinor& minor,
                      Edit& edit) {
  const std::vector<uint32_t> vertices = VerticesByLabel(tree, graph);
  const uint64_t key = ChooseLabels(tree, graph, minor, vertices.front());
  edit.Set(graph.labels, key);

  const KeyedPermutation new_label(static_cast<uint32_t>(minor.kept.size()), key);
  for (const NodeId id : FindVertexDraws(tree, graph))
    edit.Set(id, tree[id].lo + new_label(minor.NumberOf(vertices[tree[id].value - tree[id].lo])));
  // A later list of exactly n elements is taken to have one for each vertex.
  for (NodeId id = tree.After(graph.id); id < tree.size(); ++id) {
    if (tree[id].kind != Kind::kList || tree[id].lo != graph.n || tree[id].hi != graph.n) continue;
    const std::vector<NodeId> elements = tree.Children(id);
    for (size_t label = 0; label < elements.size(); ++label) {
      if (!minor.Keeps(vertices[label])) edit.Erase(elements[label]);
    }
    id += tree[id].extent;
  }
}

bool TryMinor(ShrinkState& state, const GraphNodes& graph, const GraphMinor& minor, Edit edit) {
  const Tree& tree = state.best();
  if (minor.kept.size() < tree[graph.count].lo) return false;
  edit.Set(graph.count, minor.kept.size());
  std::vector<uint32_t> kept_edges;
  uint32_t index = 0;
  const auto rewrite = [&](NodeId edge, NodeId ends, bool is_kept) {
    if (is_kept) {
      kept_edges.push_back(index);
      for (NodeId end = 0; end < ends; ++end)
        edit.Set(edge + 1 + end, minor.NumberOf(EndOf(tree, edge, end)));
    } else {
      edit.Erase(edge);
    }
    ++index;
  };
  for (const NodeId edge : graph.tree_edges) rewrite(edge, 1, minor.Keeps(index + 1));
  for (const NodeId edge : graph.other_edges)
    rewrite(edge, 2, !absl::c_linear_search(minor.dropped_edges, edge));
  if (graph.is_listed && kept_edges.size() <= KeyedPermutation::kMaxRanked)
    edit.Set(graph.order, KeyForSameOrder({index, tree[graph.order].value}, kept_edges));
  UpdateLaterDraws(tree, graph, minor, edit);
  return state.Try(edit);
}

bool TryMinor(ShrinkState& state, const GraphNodes& graph, const GraphMinor& minor) {
  return TryMinor(state, graph, minor, Edit(state.best()));
}

// Adds the weight of the edge above a vertex to those below it, so that paths keep their lengths.
Edit AddWeightToChildren(const Tree& tree, const GraphNodes& graph, uint32_t vertex) {
  Edit edit(tree);
  if (graph.tree_edges.empty() || tree[graph.tree_edges.front()].extent < 2) return edit;
  const auto weight_of = [&](NodeId edge) { return tree.After(edge) - 1; };
  const uint64_t weight = tree[weight_of(graph.tree_edges[vertex - 1])].value;
  for (const NodeId edge : graph.tree_edges) {
    if (EndOf(tree, edge, 0) == vertex)
      edit.Set(weight_of(edge), tree[weight_of(edge)].value + weight);
  }
  return edit;
}

// Also keeps the vertices with the first and the last label, where programs often start or end.
bool DropUnusedVertices(ShrinkState& state, const GraphNodes& graph) {
  if (!graph.tree_edges.empty()) return false;
  const Tree& tree = state.best();
  const std::vector<uint32_t> vertices = VerticesByLabel(tree, graph);
  std::vector<uint32_t> used = {vertices.front(), vertices.back()};
  for (const NodeId edge : graph.other_edges)
    used.insert(used.end(), {EndOf(tree, edge, 0), EndOf(tree, edge, 1)});
  for (const NodeId id : FindVertexDraws(tree, graph))
    used.push_back(vertices[tree[id].value - tree[id].lo]);
  for (uint32_t vertex = 0; vertex < tree[graph.count].lo; ++vertex) used.push_back(vertex);
  absl::c_sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  return used.size() < graph.n && TryMinor(state, graph, {.kept = used});
}

// The vertex's children in the spanning tree go to its parent, which contracts that tree edge.
bool DropVertex(ShrinkState& state, const GraphNodes& graph, uint32_t vertex) {
  const bool has_tree = !graph.tree_edges.empty();
  if (vertex >= graph.n || (has_tree && vertex == 0)) return false;
  const Tree& tree = state.best();
  const uint32_t other = vertex == 0 ? 1 : 0;
  const uint32_t target = has_tree ? EndOf(tree, graph.tree_edges[vertex - 1], 0) : other;
  GraphMinor minor = WithoutVertices(graph, vertex, vertex + 1, target);
  const GraphMinor contracted = minor;
  for (const NodeId edge : graph.other_edges) {
    if (EndOf(tree, edge, 0) == vertex || EndOf(tree, edge, 1) == vertex)
      minor.dropped_edges.push_back(edge);
  }
  return TryMinor(state, graph, minor) || TryMinor(state, graph, contracted) ||
         TryMinor(state, graph, contracted, AddWeightToChildren(tree, graph, vertex));
}

bool DropOrContractEdge(ShrinkState& state, const GraphNodes& graph, uint32_t index) {
  if (index >= graph.other_edges.size()) return false;
  const NodeId edge = graph.other_edges[index];
  const uint32_t u = EndOf(state.best(), edge, 0);
  const uint32_t v = EndOf(state.best(), edge, 1);
  const auto try_without = [&](uint32_t vertex) {
    GraphMinor minor = WithoutVertices(graph, vertex, vertex + 1, std::min(u, v));
    minor.dropped_edges = {edge};
    return TryMinor(state, graph, minor);
  };
  // There is no vertex n, so the first try drops only the edge.
  return try_without(graph.n) || (u != v && try_without(std::max(u, v)));
}

// Sets the key of the labels to 0. First it writes the old labels into the edges, which keeps the
// value. Then it renumbers the later draws instead, which keeps the structure.
bool UndoRelabelling(ShrinkState& state, const GraphNodes& graph) {
  const Tree& tree = state.best();
  if (tree[graph.labels].value == 0) return false;
  if (graph.is_listed && graph.tree_edges.empty()) {
    const KeyedPermutation label = LabelsOf(tree, graph);
    Edit edit(tree);
    for (const NodeId edge : graph.other_edges)
      edit.Set(edge + 1, label(EndOf(tree, edge, 0))).Set(edge + 2, label(EndOf(tree, edge, 1)));
    if (state.Try(edit.Set(graph.labels, 0))) return true;
  }
  const std::vector<uint32_t> vertices = VerticesByLabel(tree, graph);
  Edit edit(tree);
  for (const NodeId id : FindVertexDraws(tree, graph))
    edit.Set(id, tree[id].lo + vertices[tree[id].value - tree[id].lo]);
  return state.Try(edit.Set(graph.labels, 0));
}

void ShrinkGraph(ShrinkState& state, NodeId id) {
  std::optional<GraphNodes> graph = FindGraph(state.best(), id);
  const auto refresh_if = [&](bool has_gained) {
    if (has_gained) graph = FindGraph(state.best(), id);
  };
  if (graph) refresh_if(UndoRelabelling(state, *graph));
  if (graph && graph->is_listed) refresh_if(DropUnusedVertices(state, *graph));
  const auto can_go_on = [&] {
    return graph && graph->is_listed && graph->n <= kMaxVerticesToTry && !state.IsOutOfTime();
  };
  for (uint32_t vertex = can_go_on() ? graph->n : 0; vertex-- > 0 && can_go_on();)
    refresh_if(DropVertex(state, *graph, vertex));
  for (size_t edge = can_go_on() ? graph->other_edges.size() : 0; edge-- > 0 && can_go_on();)
    refresh_if(DropOrContractEdge(state, *graph, static_cast<uint32_t>(edge)));
}

}  // namespace

bool IsSpanningTree(const Tree& tree, NodeId recipe) {
  if (!IsRecipeSize(tree[recipe])) return false;
  const NodeId graph = tree.Parent(tree.Parent(recipe));
  return FindGraph(tree, graph) && tree.Children(graph)[kGraphTree] == tree.Parent(recipe);
}

bool TryContracting(ShrinkState& state, NodeId recipe, uint64_t begin, uint64_t end) {
  const Tree& tree = state.best();
  const std::optional<GraphNodes> graph = FindGraph(tree, tree.Parent(tree.Parent(recipe)));
  Edit edit(tree);
  // The last edges need a gap too, since the others depend on how many there were.
  if (!graph || !AddGap(tree, GapsOfRecipe(recipe), begin, end, edit)) return false;
  return TryMinor(state, *graph, WithoutVertices(*graph, begin + 1, end + 1, 0), edit);
}

void ShrinkGraphs(ShrinkState& state) {
  ForEachNode(state, [&](NodeId id) { ShrinkGraph(state, id); });
}

}  // namespace confute::internal

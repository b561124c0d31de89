#include "gens/contest/graph_builder.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/support/random.h"
#include "gens/contest/graph_options.h"

namespace confute::internal {
namespace {

constexpr uint32_t kDeepTreeReach = 4;
constexpr int kProbesForAFreePair = 8;
constexpr uint64_t kDenseShare = 16;

VertexPair Reversed(VertexPair pair) { return {pair.v, pair.u}; }

uint64_t Pack(VertexPair pair) { return uint64_t{pair.u} << 32 | pair.v; }

}  // namespace

using gen::GraphShape;

GraphBuilder::GraphBuilder(const gen::GraphOptions& options, uint32_t n, GraphShape tree_shape,
                           uint32_t side)
    : options_(options),
      n_(n),
      tree_shape_(tree_shape),
      side_(side),
      // The other shapes are bipartite without help.
      has_sides_(options.bipartite &&
                 (options.shape == GraphShape::kAny || options.shape == GraphShape::kComplete)),
      tracks_pairs_(options.simple &&
                    (options.shape == GraphShape::kAny || options.shape == GraphShape::kComplete)) {
  if (has_sides_) {
    side_of_.resize(n);
    for (uint32_t vertex = 0; vertex < (HasTree(options) ? 1 : n); ++vertex)
      PutOnSide(vertex, vertex >= side);
  }
  if (options.dag && HasTree(options)) places_.resize(n);
  if (tracks_pairs_ && HasTree(options)) tree_.reserve(n);
  if (options.shape == GraphShape::kForest) {
    set_parents_.resize(n);
    std::iota(set_parents_.begin(), set_parents_.end(), 0);
  }
}

bool GraphBuilder::HasTree(const gen::GraphOptions& options) {
  return options.connected && options.shape != GraphShape::kComplete;
}

uint32_t GraphBuilder::FitParent(uint32_t parent) {
  const uint32_t newest = child_ - 1;
  switch (tree_shape_) {
    case GraphShape::kPath:
      return newest;
    case GraphShape::kStar:
      return 0;
    case GraphShape::kCaterpillar:
      if (parent == newest || (parent != spine_ && parent % 2 == 1)) spine_ = newest;
      return spine_;
    case GraphShape::kKaryTree:
      return static_cast<uint32_t>(newest / options_.arity);
    case GraphShape::kDeepTree:
      if (parent <= newest && newest - parent < kDeepTreeReach) return parent;
      return newest - parent % std::min(child_, kDeepTreeReach);
    case GraphShape::kGrid:  // The first row and every column.
      return child_ < side_ ? newest : child_ - side_;
    default:  // Aldous's construction: uniform proposals give a uniform tree, once relabelled.
      return std::min(parent, newest);
  }
}

uint32_t GraphBuilder::LastDirection() const {
  if (options_.dag) return n_ - 1;
  const bool leads_away = options_.strongly_connected || options_.shape == GraphShape::kCycle;
  return options_.directed && !leads_away ? 1 : 0;
}

VertexPair GraphBuilder::Attach(uint32_t parent, uint32_t direction) {
  if (options_.strongly_connected) parent = PlanBackEdge(parent);
  if (has_sides_) parent = BalanceSides(parent);
  VertexPair edge = {parent, child_++};
  if (options_.dag) {
    places_[edge.v] = direction;
    edge = Orient(edge);
  } else if (direction == 1) {
    edge = Reversed(edge);
  }
  if (tracks_pairs_) tree_.push_back(edge);
  return edge;
}

// A graph is strongly connected if it grows by paths that each end with an edge back to an earlier
// vertex. Each new path needs such an edge, so if max_edges allows no more, the last path is
// extended.
uint32_t GraphBuilder::PlanBackEdge(uint32_t parent) {
  const uint32_t newest = child_ - 1;
  if (parent == newest || n_ + back_edges_.size() >= options_.max_edges) return newest;
  back_edges_.push_back({newest, 0, std::exchange(path_start_, child_)});
  return parent;
}

// If one side took too many vertices, too few pairs would be left for min_edges.
uint32_t GraphBuilder::BalanceSides(uint32_t parent) {
  const std::vector<uint32_t>& across = sides_[side_of_[parent] ? 0 : 1];
  if (across.size() >= n_ - side_) parent = across.back();
  PutOnSide(child_, !side_of_[parent]);
  return parent;
}

void GraphBuilder::PutOnSide(uint32_t vertex, bool side) {
  side_of_[vertex] = side;
  sides_[side ? 1 : 0].push_back(vertex);
}

SizeRange GraphBuilder::EndTree() {
  if (options_.shape == GraphShape::kCycle || (options_.strongly_connected && child_ > 1)) {
    if (options_.bipartite && n_ % 2 == 1) {
      back_edges_ = {{n_ - 2, 0, 1}, {n_ - 1, 1, 1}};
    } else {
      back_edges_.push_back({n_ - 1, 0, path_start_});
    }
  }
  const uint64_t side = has_sides_ ? sides_[0].size() : side_;
  const uint64_t tree_edges = child_ - 1;
  const uint64_t most = std::min<uint64_t>(options_.max_edges, MostEdges(options_, n_, side));
  const bool is_full =
      options_.shape == GraphShape::kComplete || options_.shape == GraphShape::kGrid;
  const uint64_t least =
      is_full ? most : std::max<uint64_t>(options_.min_edges, tree_edges + back_edges_.size());
  return {static_cast<size_t>(least - tree_edges), static_cast<size_t>(most - tree_edges)};
}

void GraphBuilder::Expect(size_t edges) {
  if (tracks_pairs_) used_.Expect(edges);
}

bool GraphBuilder::IsNextFree() const {
  return joined_ >= back_edges_.size() && options_.shape != GraphShape::kComplete &&
         options_.shape != GraphShape::kGrid;
}

VertexPair GraphBuilder::Join(VertexPair proposal) {
  if (joined_ < back_edges_.size()) return NextBackEdge(proposal);
  if (options_.shape == GraphShape::kGrid) return Orient(NextInGrid(proposal));
  if (options_.shape == GraphShape::kForest) return Orient(JoinTrees(proposal));
  if (options_.shape == GraphShape::kComplete) return UseFreePair();
  const VertexPair pair = MakeAllowed(proposal);
  return TryUse(pair) ? pair : UseFreePair();
}

VertexPair GraphBuilder::NextBackEdge(VertexPair proposal) {
  const auto [from, first, count] = back_edges_[joined_++];
  const VertexPair edge = {from, first + proposal.v % count};
  TryUse(edge);
  return edge;
}

// Returns the next horizontal edge below the first row. The proposal gives only its direction.
VertexPair GraphBuilder::NextInGrid(VertexPair proposal) {
  const uint64_t index = cursor_++;
  const auto left = static_cast<uint32_t>((1 + index / (side_ - 1)) * side_ + index % (side_ - 1));
  const VertexPair edge = {left, left + 1};
  return proposal.u > proposal.v ? Reversed(edge) : edge;
}

VertexPair GraphBuilder::JoinTrees(VertexPair proposal) {
  if (RootOf(proposal.u) == RootOf(proposal.v)) {
    while (RootOf(static_cast<uint32_t>(cursor_)) == RootOf(0)) ++cursor_;
    proposal.v = RootOf(proposal.u) == RootOf(0) ? static_cast<uint32_t>(cursor_) : 0;
  }
  const uint32_t root = RootOf(proposal.u);
  set_parents_[RootOf(proposal.v)] = root;
  return proposal;
}

uint32_t GraphBuilder::RootOf(uint32_t vertex) {
  while (set_parents_[vertex] != vertex)
    vertex = set_parents_[vertex] = set_parents_[set_parents_[vertex]];
  return vertex;
}

// Adjusts the pair to meet every option except `simple`.
VertexPair GraphBuilder::MakeAllowed(VertexPair pair) const {
  if (has_sides_ && side_of_[pair.u] == side_of_[pair.v]) {
    const std::vector<uint32_t>& across = sides_[side_of_[pair.u] ? 0 : 1];
    pair.v = across[pair.v % across.size()];
  }
  if (pair.u == pair.v && !options_.self_loops) pair.v = (pair.v + 1) % n_;
  return Orient(pair);
}

VertexPair GraphBuilder::Orient(VertexPair pair) const {
  if (!options_.dag) return pair;
  const auto place = [&](uint32_t vertex) {
    return Pack({places_.empty() ? 0 : places_[vertex], vertex});
  };
  return place(pair.u) < place(pair.v) ? pair : Reversed(pair);
}

// The number of indices for PairAt. Each allowed pair has at least one, and at most a few.
uint64_t GraphBuilder::PairCount() const {
  return has_sides_ ? uint64_t{2} * sides_[0].size() * sides_[1].size() : uint64_t{n_} * n_;
}

VertexPair GraphBuilder::PairAt(uint64_t index) const {
  if (!has_sides_)
    return MakeAllowed({static_cast<uint32_t>(index / n_), static_cast<uint32_t>(index % n_)});
  const uint64_t width = sides_[1].size();
  const VertexPair pair = {sides_[0][index / 2 / width], sides_[1][index / 2 % width]};
  return Orient(index % 2 == 0 ? pair : Reversed(pair));
}

uint64_t GraphBuilder::KeyOf(VertexPair pair) const {
  return Pack(options_.directed || pair.u <= pair.v ? pair : Reversed(pair));
}

bool GraphBuilder::TryUse(VertexPair pair) {
  if (!tracks_pairs_) return true;
  const uint32_t later = std::max(pair.u, pair.v);
  if (later > 0 && later <= tree_.size() && KeyOf(tree_[later - 1]) == KeyOf(pair)) return false;
  return used_.Insert(KeyOf(pair));
}

// Finds an unused pair. The cursor passes each pair once, so all calls together take linear time. A
// dense graph tries random pairs first, or its edges would crowd onto the first vertices.
VertexPair GraphBuilder::UseFreePair() {
  const size_t taken = tree_.size() + used_.size();
  if (options_.shape != GraphShape::kComplete && taken > PairCount() / kDenseShare) {
    Random random(taken);
    for (int probe = 0; probe < kProbesForAFreePair; ++probe) {
      if (const VertexPair pair = PairAt(random.Below(PairCount())); TryUse(pair)) return pair;
    }
  }
  while (true) {
    if (const VertexPair pair = PairAt(cursor_++); TryUse(pair)) return pair;
  }
}

}  // namespace confute::internal

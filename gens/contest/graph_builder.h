// Turns any proposed edges into a graph that meets its options: first a spanning tree, if it must
// be connected, and then the other edges. An allowed proposal is kept as it is. Vertices count from
// 0.
#pragma once

#include <confute/gen/graphs.h>

#include <array>
#include <cstdint>
#include <vector>

#include "gens/contest/pair_set.h"

namespace confute::internal {

struct VertexPair {
  uint32_t u;
  uint32_t v;
};

class GraphBuilder {
 public:
  // `tree_shape` is that of the spanning tree, and `side` is as for MostEdges.
  GraphBuilder(const gen::GraphOptions& options, uint32_t n, gen::GraphShape tree_shape,
               uint32_t side);

  static bool HasTree(const gen::GraphOptions& options);

  // The nearest parent for the next vertex that the tree's shape allows.
  uint32_t FitParent(uint32_t parent);
  // A tree edge's direction is a number up to this: in a DAG the vertex's place in the order, and
  // in other directed graphs whether the edge is reversed.
  uint32_t LastDirection() const;
  // Joins the next vertex to the tree.
  VertexPair Attach(uint32_t parent, uint32_t direction);

  // Ends the tree, and returns how many edges may follow.
  SizeRange EndTree();
  // Makes room for this many after the tree's.
  void Expect(size_t edges);
  // Returns whether the next edge may go anywhere, or false if the shape determines it.
  bool IsNextFree() const;
  VertexPair Join(VertexPair proposal);

 private:
  // The edge that must lead from the end of a path back to one of `count` vertices from `first`.
  struct BackEdge {
    uint32_t from;
    uint32_t first;
    uint32_t count;
  };

  uint32_t PlanBackEdge(uint32_t parent);
  uint32_t BalanceSides(uint32_t parent);
  void PutOnSide(uint32_t vertex, bool side);

  VertexPair NextBackEdge(VertexPair proposal);
  VertexPair NextInGrid(VertexPair proposal);
  VertexPair JoinTrees(VertexPair proposal);
  uint32_t RootOf(uint32_t vertex);

  VertexPair MakeAllowed(VertexPair pair) const;
  VertexPair Orient(VertexPair pair) const;
  uint64_t PairCount() const;
  VertexPair PairAt(uint64_t index) const;
  uint64_t KeyOf(VertexPair pair) const;
  bool TryUse(VertexPair pair);
  VertexPair UseFreePair();

  const gen::GraphOptions& options_;
  uint32_t n_;
  gen::GraphShape tree_shape_;
  uint32_t side_;
  bool has_sides_;
  bool tracks_pairs_;

  uint32_t child_ = 1;       // The next vertex to attach.
  uint32_t spine_ = 0;       // The last vertex of a caterpillar's spine.
  uint32_t path_start_ = 1;  // The start of the path that ends at the newest vertex.
  std::vector<BackEdge> back_edges_;
  size_t joined_ = 0;
  uint64_t cursor_ = 0;  // The first pair, grid cell or forest vertex that may be unused.

  std::vector<uint32_t> places_;  // A connected DAG's order. Ties go by vertex number.
  std::vector<bool> side_of_;
  std::array<std::vector<uint32_t>, 2> sides_;
  std::vector<uint32_t> set_parents_;  // A forest's disjoint sets.
  // The pairs that are taken. A tree edge is found by its later vertex, and so needs no hashing.
  std::vector<VertexPair> tree_;
  PairSet used_;
};

// The tree that is left when some vertices of a larger one are merged into their parents. An edge
// between two vertices that stay is still there.
class Contraction {
 public:
  // Of a tree with `n` vertices.
  Contraction(uint32_t n, gen::GraphShape shape, size_t arity)
      : options_{.simple = false, .arity = arity}, whole_(options_, n, shape, /*side=*/0) {}
  Contraction(const Contraction&) = delete;
  Contraction& operator=(const Contraction&) = delete;

  // Adds the larger tree's next vertex. The root is always kept.
  void Add(uint32_t proposed_parent, bool is_kept) {
    const uint32_t merged_parent =
        merged_into_[whole_.Attach(whole_.FitParent(proposed_parent), 0).u];
    if (is_kept) parents_.push_back(merged_parent);
    merged_into_.push_back(is_kept ? static_cast<uint32_t>(parents_.size()) : merged_parent);
  }

  uint32_t ParentOf(size_t vertex) const { return parents_[vertex - 1]; }

 private:
  gen::GraphOptions options_;
  GraphBuilder whole_;
  std::vector<uint32_t> merged_into_ = {0};  // What each vertex of the larger tree has become.
  std::vector<uint32_t> parents_;
};

}  // namespace confute::internal

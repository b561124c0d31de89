// The tree that is left when some vertices of a larger one are merged into their parents. An edge
// between two vertices that stay is still there.
#pragma once

#include <confute/gen/graphs.h>

#include <cstdint>
#include <vector>

#include "gens/contest/graph_builder.h"

namespace confute::internal {

class Contraction {
 public:
  // Of a tree with `n` vertices.
  Contraction(uint32_t n, gen::GraphShape shape, size_t arity)
      : options_{.simple = false, .arity = arity}, whole_(options_, n, shape, /*side=*/0) {}
  Contraction(const Contraction&) = delete;
  Contraction& operator=(const Contraction&) = delete;

  // The larger tree's next vertex. The root is always kept.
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

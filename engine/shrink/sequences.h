// Finds what repeats in a case: the elements of a list, or the iterations of a hand-written loop.
#pragma once

#include <vector>

#include "engine/choice/tree.h"

namespace confute::internal {

struct Sequence {
  // Item i is the siblings in [bounds[i], bounds[i + 1]).
  std::vector<NodeId> bounds;
  size_t min_size = 0;
  // An earlier integer that seems to say how many items there are.
  NodeId counter = kNoNode;

  size_t size() const { return bounds.empty() ? 0 : bounds.size() - 1; }
};

// The sequences among a span's children, from left to right. None if `parent` is no longer a span.
std::vector<Sequence> FindSequences(const Tree& tree, NodeId parent);

// The nearest integer before `id` whose value is `count`, or else one away from it.
NodeId FindCounter(const Tree& tree, NodeId id, size_t count);

// Whether two siblings seem to come from one line of a generator.
bool LooksRepeated(const Node& a, const Node& b);

}  // namespace confute::internal

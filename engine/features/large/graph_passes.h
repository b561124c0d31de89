// What the passes on recipes need for the recipe of a graph's spanning tree.
#pragma once

#include <cstdint>

#include "engine/shrink/shrink_state.h"

namespace confute::internal {

bool IsSpanningTree(const Tree& tree, NodeId recipe);

// Contracts the tree's edges [begin, end). Later draws follow the vertices that stay.
bool TryContracting(ShrinkState& state, NodeId recipe, uint64_t begin, uint64_t end);

}  // namespace confute::internal

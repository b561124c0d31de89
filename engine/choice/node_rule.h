// How a feature has the nodes of one of its types sampled and named.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/choice/node.h"
#include "engine/support/random.h"

namespace confute::internal {

struct RandomStyle;

struct NodeRule {
  uint32_t type;
  Kind kind;
  // A random value. `case_seed` is the same throughout one random case, and zero outside any.
  uint64_t (*sample)(const Node& node, Random& random, uint64_t case_seed) = nullptr;
  // How many elements a random list gets beyond its least, or nothing to leave that to the default.
  std::optional<uint64_t> (*extra_length)(const Node& node, Random& random,
                                          const RandomStyle& style) = nullptr;
  bool has_own_budget = false;     // A random case gives it as many choices as an outermost draw.
  bool stands_for_parent = false;  // In a report it has its parent's path, though it has siblings.
};

// Null for most nodes. See features/feature.h.
const NodeRule* FindNodeRule(const Node& node);

}  // namespace confute::internal

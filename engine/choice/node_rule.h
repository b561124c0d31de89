// Lets a feature decide how the nodes of one of its types are sampled and named.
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
  // Returns a random value. `case_seed` is fixed within a random case, and zero outside one.
  uint64_t (*sample)(const Node& node, Random& random, uint64_t case_seed) = nullptr;
  // Returns how many elements a random list gets beyond its minimum, or nothing for the default.
  std::optional<uint64_t> (*extra_length)(const Node& node, Random& random,
                                          const RandomStyle& style) = nullptr;
  bool has_own_budget = false;     // A random case gives it as many choices as an outermost draw.
  bool stands_for_parent = false;  // Reports name it by its parent's path, even if it has siblings.
};

// Null for most nodes. See features/feature.h.
const NodeRule* FindNodeRule(const Node& node);

}  // namespace confute::internal

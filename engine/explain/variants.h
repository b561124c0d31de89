// Compares a case with its variants, and moves values between them.
#pragma once

#include <span>
#include <vector>

#include "engine/choice/tree.h"

namespace confute::internal {

// Whether `other` is like enough to `node` for its value to be tried there.
inline bool CanReplace(const Node& node, const Node& other) {
  return node.IsSpan() ? SameType(node, other) : node.kind == other.kind;
}

// The nodes of `base` outside which `variant` is the same, innermost first.
std::vector<NodeId> NodesContainingChanges(const Tree& base, CaseView variant);

// `nodes` must be in order, and not overlap.
bool DiffersOnlyWithin(const Tree& base, std::span<const NodeId> nodes, CaseView variant);

}  // namespace confute::internal

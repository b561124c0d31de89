// Compares a case with its variants, and moves values between them.
#pragma once

#include <span>
#include <vector>

#include "engine/choice/tree.h"

namespace confute::internal {

// The nodes that each hold all that differs in `variant`, innermost first.
std::vector<NodeId> NodesContainingChanges(const Tree& base, CaseView variant);

// `nodes` are in order, and do not overlap.
bool DiffersOnlyWithin(const Tree& base, std::span<const NodeId> nodes, CaseView variant);

// `base`, with the node `part` of another case in the place of `id`.
Case Graft(const Tree& base, NodeId id, CaseView donor, NodeId part);

}  // namespace confute::internal

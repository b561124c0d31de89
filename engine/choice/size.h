// Defines the total order on cases: shorter first, then by their choices' ranks from the left.
#pragma once

#include <compare>
#include <cstdint>

#include "engine/choice/case.h"
#include "engine/choice/floats.h"

namespace confute::internal {

// The number of choices, with each string's bytes counted too.
uint64_t CountChoices(CaseView view);
// The same, with each recipe counted at its expanded length.
uint64_t Length(CaseView view);

// The rank of a string is its size. Its bytes are compared after that.
Rank RankOf(const Node& node);

std::strong_ordering CompareSize(CaseView a, CaseView b);

// Compares ranks only, not lengths. This tells whether swapping `a` and `b` makes a case smaller.
std::strong_ordering CompareRanks(CaseView a, CaseView b);

// One node with its descendants.
inline CaseView Subtree(CaseView view, NodeId id) {
  return {view.nodes.subspan(id, view[id].extent + 1), view.text};
}

// Estimates the number of elements that the case's recipes produce, which have no nodes.
uint64_t CountExpandedElements(CaseView view);

}  // namespace confute::internal

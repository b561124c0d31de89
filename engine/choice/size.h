// Size, the one total order on cases: shorter first, then by each choice's rank from the left.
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

// For a string this is its size; its bytes follow it in the order.
Rank RankOf(const Node& node);

std::strong_ordering CompareSize(CaseView a, CaseView b);

// The second half of the order alone: whether a case gets smaller if `a` and `b` trade places.
std::strong_ordering CompareRanks(CaseView a, CaseView b);

// One node with its descendants.
inline CaseView Subtree(CaseView view, NodeId id) {
  return {view.nodes.subspan(id, view[id].extent + 1), view.text};
}

// About how many elements a case has beyond its nodes, because short recipes stand for them.
uint64_t CountExpandedElements(CaseView view);

}  // namespace confute::internal

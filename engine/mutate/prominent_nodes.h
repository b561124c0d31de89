// Finds the prominent nodes of a large case: those that are not just one of many similar list
// elements. A uniform pick would almost never choose them.
#pragma once

#include <cstdint>

#include "engine/choice/case.h"
#include "engine/support/random.h"

namespace confute::internal {

// In a smaller case, uniform picks soon reach every node.
inline bool HasManyNodes(CaseView view) { return view.size() > 512; }

// Visits the nodes in [begin, end), but of a run of like siblings only the first two and the last.
template <class Visit>
void VisitProminentNodes(CaseView view, NodeId begin, NodeId end, const Visit& visit) {
  uint32_t place_in_run = 0;
  for (NodeId id = begin; id < end; id = view.After(id)) {
    const Node& node = view[id];
    const NodeId next = view.After(id);
    const bool ends_run = next >= end || view[next].kind != node.kind ||
                          view[next].tag.label != node.tag.label ||
                          view[next].tag.type != node.tag.type;
    if (place_in_run < 2 || ends_run) {
      visit(id);
      VisitProminentNodes(view, id + 1, next, visit);
    }
    place_in_run = ends_run ? 0 : place_in_run + 1;
  }
}

// Calls `offer`, which may add to `sample`, with every node. If there are many, it offers the
// prominent ones, and then others at random while the sample has room.
template <class Sample, class Offer>
void OfferNodes(CaseView view, const Sample& sample, Random& random, const Offer& offer) {
  if (!HasManyNodes(view)) {
    for (NodeId id = 0; id < view.size(); ++id) offer(id);
    return;
  }
  VisitProminentNodes(view, 0, view.size(), offer);
  for (NodeId tries = 0; tries < view.size() && !sample.is_full(); ++tries)
    offer(static_cast<NodeId>(random.Below(view.size())));
}

}  // namespace confute::internal

// Mutations of an adopted harness's loops. An iteration is taken to run from one draw to the next
// draw at the same call site, or to the end of the case.

#include "engine/features/adopted/adopted.h"

namespace confute::internal {
namespace {

struct Iterations {
  NodeId begin;
  NodeId end;
};

// The end of the iterations that start at `begin`. Each is followed by another one time in `odds`.
NodeId PickEnd(CaseView view, NodeId begin, uint64_t odds, Random& random) {
  NodeId end = view.After(begin);
  while (end < view.size() && (view[end].tag.label != view[begin].tag.label || random.OneIn(odds)))
    end = view.After(end);
  return end;
}

std::optional<Iterations> PickIterations(Mutant& mutant) {
  const NodeId begin = mutant.Pick([](const Node& node) { return node.tag.label != 0; });
  if (begin == kNoNode) return std::nullopt;
  return Iterations{begin, PickEnd(mutant.view(), begin, /*odds=*/4, mutant.random())};
}

}  // namespace

bool RepeatIterations(Mutant& mutant) {
  const std::optional<Iterations> iterations = PickIterations(mutant);
  if (!iterations) return false;
  const CaseView view = mutant.view();
  const uint64_t odds = 1 + mutant.random().Below(16);
  mutant.Cut(iterations->end, iterations->end);
  for (NodeId id = iterations->begin; id < iterations->end; id = view.After(id)) {
    // Numbers with a small range usually choose the harness's next calls, so they must stay the
    // same.
    if (view[id].IsWhole() && view[id].hi - view[id].lo < 16) {
      mutant.WriteCopy({view, id});
    } else {
      mutant.WriteVariation({view, id}, odds);
    }
  }
  return true;
}

bool DropIterations(Mutant& mutant) {
  const std::optional<Iterations> iterations = PickIterations(mutant);
  if (iterations) mutant.Cut(iterations->begin, iterations->end);
  return iterations.has_value();
}

bool SpliceIterations(Mutant& mutant, CaseView other) {
  const std::optional<Iterations> iterations = PickIterations(mutant);
  if (!iterations) return false;
  const uint32_t label = mutant[iterations->begin].tag.label;
  const NodeId from =
      mutant.PickIn(other, [&](const Node& node) { return node.tag.label == label; });
  if (from == kNoNode) return false;
  const NodeId to = PickEnd(other, from, /*odds=*/2, mutant.random());
  mutant.Cut(iterations->begin, mutant.random().OneIn(2) ? iterations->begin : iterations->end);
  mutant.out().Write(other, from, to);
  return true;
}

}  // namespace confute::internal

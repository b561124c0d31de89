// Mutations of an adopted harness's loops. Its cases have no spans, so a turn is taken to run from
// one draw to a later one at the same call, or to the end.

#include "engine/features/adopted/adopted.h"

namespace confute::internal {
namespace {

struct Iterations {
  NodeId begin;
  NodeId end;
};

// Usually one turn, and now and then several.
std::optional<Iterations> PickIterations(Mutant& mutant) {
  const NodeId begin = mutant.Pick([](const Node& node) { return node.tag.label != 0; });
  if (begin == kNoNode) return std::nullopt;
  const CaseView view = mutant.view();
  NodeId end = view.After(begin);
  while (end < view.size() &&
         (view[end].tag.label != view[begin].tag.label || mutant.random().OneIn(4))) {
    end = view.After(end);
  }
  return Iterations{begin, end};
}

}  // namespace

bool RepeatIterations(Mutant& mutant) {
  const std::optional<Iterations> iterations = PickIterations(mutant);
  if (!iterations) return false;
  const CaseView view = mutant.view();
  const uint64_t odds = 1 + mutant.random().Below(16);
  mutant.Cut(iterations->end, iterations->end);
  for (NodeId id = iterations->begin; id < iterations->end; id = view.After(id)) {
    // Small numbers tend to steer the harness, and with others the copy would be no turn.
    if (view[id].IsWhole() && view[id].hi - view[id].lo < 16) {
      mutant.out().Write(view, id, view.After(id));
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
  NodeId to = other.After(from);
  while (to < other.size() && (other[to].tag.label != label || mutant.random().OneIn(2)))
    to = other.After(to);
  mutant.Cut(iterations->begin, mutant.random().OneIn(2) ? iterations->begin : iterations->end);
  mutant.out().Write(other, from, to);
  return true;
}

}  // namespace confute::internal

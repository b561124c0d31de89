#include "engine/shrink/sequences.h"

#include "engine/choice/integers.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxDrawsPerIteration = 4;

Sequence ListSequence(const Tree& tree, NodeId list) {
  Sequence sequence{.bounds = tree.Children(list), .min_size = static_cast<size_t>(tree[list].lo)};
  sequence.bounds.push_back(tree.After(list) - 1);
  if (sequence.size() > 0 && sequence.size() == sequence.min_size) {
    sequence.counter = FindCounter(tree, list, sequence.size());
  }
  return sequence;
}

// How many whole iterations of `period` draws start at children[first].
size_t CountIterations(const Tree& tree, const std::vector<NodeId>& children, size_t first,
                       size_t period) {
  size_t end = first + period;
  while (end < children.size() &&
         LooksRepeated(tree[children[end]], tree[children[end - period]])) {
    ++end;
  }
  return end > children.size() ? 0 : (end - first) / period;
}

}  // namespace

bool LooksRepeated(const Node& a, const Node& b) {
  // Bounds may depend on earlier iterations, so they are compared only for draws without a name.
  return a.tag.label == b.tag.label && SameType(a, b) && (a.tag.label != 0 || SameDomain(a, b));
}

NodeId FindCounter(const Tree& tree, NodeId id, size_t count) {
  NodeId near = kNoNode;
  while (id-- > 0) {
    const Node& node = tree[id];
    if (node.kind != Kind::kInteger || IsNegative(node) || Magnitude(node) == 0) continue;
    if (node.value == count) return id;
    if (near == kNoNode && (node.value + 1 == count || node.value == count + 1)) near = id;
  }
  return near;
}

std::vector<Sequence> FindSequences(const Tree& tree, NodeId parent) {
  if (parent != kNoNode && (parent >= tree.size() || tree[parent].extent == 0)) return {};
  if (parent != kNoNode && tree[parent].kind == Kind::kList) return {ListSequence(tree, parent)};
  std::vector<Sequence> sequences;
  const std::vector<NodeId> children = tree.Children(parent);
  for (size_t first = 0; first + 1 < children.size();) {
    size_t period = 1;
    size_t iterations = 0;
    for (size_t candidate = 1; candidate <= kMaxDrawsPerIteration; ++candidate) {
      const size_t count = CountIterations(tree, children, first, candidate);
      if (count < 2 || count * candidate <= iterations * period) continue;
      period = candidate;
      iterations = count;
    }
    if (iterations == 0) {
      ++first;
      continue;
    }
    // A count that is drawn like the items after it must not be taken for the first item.
    if (const Node& head = tree[children[first]];
        period == 1 && head.kind == Kind::kInteger && head.value == iterations - 1) {
      ++first;
      --iterations;
    }
    Sequence& sequence = sequences.emplace_back();
    sequence.counter = FindCounter(tree, children[first], iterations);
    for (size_t iteration = 0; iteration < iterations; ++iteration, first += period) {
      sequence.bounds.push_back(children[first]);
    }
    sequence.bounds.push_back(tree.After(children[first - 1]));
  }
  return sequences;
}

}  // namespace confute::internal

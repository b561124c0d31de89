// Mutations of alternatives and whole subtrees, and those that another case or a hint directs.

#include "engine/choice/weights.h"
#include "engine/mutate/list_view.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

// A `max_size` up to this is taken as a size that the property is meant to handle.
constexpr uint64_t kMaxStatedSize = uint64_t{1} << 20;
// Other sizes stay small enough for code of quadratic cost to finish.
constexpr uint64_t kLeastLongBits = 7;
constexpr uint64_t kMaxListBits = 13;
constexpr uint64_t kMaxStringBits = 16;

}  // namespace

bool SwitchAlternative(Mutant& mutant) {
  const NodeId id =
      mutant.Pick([](const Node& node) { return node.kind == Kind::kAlternative && node.hi > 0; });
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  const uint64_t other = node.weights != 0
                             ? SampleAlternative(node, mutant.random())
                             : (node.value + 1 + mutant.random().Below(node.hi)) % (node.hi + 1);
  if (other == node.value) return false;
  if (node.Has(kHoldsNothing)) return mutant.Set(id, other);
  mutant.Cut(id, mutant.view().After(id));
  if (const std::optional<Part> donor = mutant.FindDonor(id, other)) {
    mutant.WriteVariation(*donor, /*odds=*/1 + mutant.random().Below(3));
  } else {
    mutant.WriteGuess(node, other);
  }
  return true;
}

// Replaces a subtree with another of the same type. Copying a descendant makes a tree shallower,
// and copying an ancestor makes it deeper.
bool CopySubtree(Mutant& mutant) {
  const NodeId id =
      mutant.Pick([](const Node& node) { return node.IsSpan() && node.tag.type != 0; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const NodeId from = mutant.Pick([&](const Node& node) {
    return node.tag.type == target.tag.type && &node != &target && SameDomain(node, target);
  });
  return from != kNoNode && mutant.Replace(id, {mutant.view(), from});
}

bool CrossWith(Mutant& mutant, CaseView other) {
  const bool wants_list = mutant.random().OneIn(2);
  NodeId id =
      wants_list ? mutant.Pick([](const Node& node) { return node.kind == Kind::kList; }) : kNoNode;
  if (id == kNoNode) id = mutant.Pick([](const Node& node) { return node.tag.type != 0; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const NodeId from = mutant.PickIn(other, [&](const Node& node) {
    return node.tag.label == target.tag.label && node.tag.type == target.tag.type &&
           SameDomain(node, target);
  });
  if (from == kNoNode) return false;
  Random& random = mutant.random();
  if (target.kind == Kind::kList && !random.OneIn(4))
    return SpliceElements(mutant, id, {other, from});
  if (target.kind != Kind::kString || random.OneIn(4)) return mutant.Replace(id, {other, from});
  const std::string_view text = other.TextOf(other[from]);
  const size_t at = random.UpTo(target.text_size());
  return SpliceString(mutant, id, at, random.SmallUpTo(target.text_size() - at),
                      text.substr(random.UpTo(text.size()), 1 + random.UpTo(text.size())));
}

// Grows a list or a string to its greatest size, or to a power of two or one more. Buffers and
// counters overflow at such sizes, with no comparison to give a hint.
bool Lengthen(Mutant& mutant) {
  const NodeId id = mutant.Pick([](const Node& node) {
    return (node.kind == Kind::kList || node.kind == Kind::kString) && node.lo != node.hi;
  });
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  Random& random = mutant.random();
  const bool is_list = node.kind == Kind::kList;
  const uint64_t bits =
      kLeastLongBits + random.UpTo((is_list ? kMaxListBits : kMaxStringBits) - kLeastLongBits);
  const uint64_t size = node.hi <= kMaxStatedSize && random.OneIn(4)
                            ? node.hi
                            : std::min(node.hi, (uint64_t{1} << bits) + random.Below(2));
  return size > (is_list ? ListView(mutant.view(), id).size() : node.text_size()) &&
         ApplyHint(mutant, {.action = Hint::Action::kResize, .node = id, .value = size}, "");
}

bool ApplyHint(Mutant& mutant, const Hint& hint, std::string_view word) {
  const auto move = [&](NodeId id, int64_t step) {
    return id == kNoNode ||
           mutant.Set(id, mutant[id].value + hint.value * static_cast<uint64_t>(step));
  };
  switch (hint.action) {
    case Hint::Action::kSet:
      return mutant.Set(hint.node, hint.value);
    case Hint::Action::kResize:
      if (hint.value > mutant.max_size()) return false;
      return (mutant[hint.node].kind == Kind::kList ? ResizeList : ResizeString)(mutant, hint.node,
                                                                                 hint.value);
    case Hint::Action::kSplice:
      return SpliceString(mutant, hint.node, hint.value, hint.erased, word, hint.padding);
    case Hint::Action::kMove:
    case Hint::Action::kProbe:
      return move(hint.direction.first, hint.direction.first_step) &&
             move(hint.direction.second, hint.direction.second_step);
  }
  return false;
}

}  // namespace confute::internal

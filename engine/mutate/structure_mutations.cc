// Mutations of lists, alternatives and subtrees.

#include <algorithm>

#include "engine/choice/sampling.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

constexpr int kExploringBytes = 8;

// The elements of a list, by index. One past the last is the list's end.
class ListView {
 public:
  ListView(CaseView view, NodeId list) : view_(view), list_(list) {
    for (NodeId id = list + 1; view[id].kind == Kind::kElement; id = view.After(id)) ++size_;
  }

  uint64_t size() const { return size_; }
  uint64_t room() const { return view_[list_].hi - size_; }
  uint64_t spare() const { return size_ - std::min(size_, view_[list_].lo); }

  NodeId operator[](uint64_t index) const {
    NodeId id = list_ + 1;
    for (; index > 0; --index) id = view_.After(id);
    return id;
  }

 private:
  CaseView view_;
  NodeId list_;
  uint64_t size_ = 0;
};

bool IsList(const Node& node) { return node.kind == Kind::kList; }
bool IsFilledList(const Node& node) { return IsList(node) && node.extent > 1; }

// The shape of `part`, with some of its numbers drawn anew.
void WriteVariation(Mutant& mutant, Part part) {
  Random& random = mutant.random();
  const uint64_t odds = 1 + random.Below(3);
  for (NodeId id = part.id; id < part.view.After(part.id); ++id) {
    const Node& node = part.view[id];
    if ((node.kind == Kind::kInteger || node.kind == Kind::kFloat) && random.OneIn(odds)) {
      mutant.out().WriteNumber(node, SampleNumber(node, random));
    } else {
      mutant.out().Write(part.view, id, id + 1);
    }
  }
}

// With no example to copy, the generator will read what it needs and shift all that follows. That
// happens once for each role, since the run then serves as the example.
void WriteGuess(Mutant& mutant) {
  mutant.MarkExploring();
  const bool is_simple = mutant.random().OneIn(2);
  for (int i = 0; i < kExploringBytes; ++i) {
    mutant.out().WriteNumber(ListEnd(), is_simple ? 0 : mutant.random().Next());
  }
}

}  // namespace

bool InsertElement(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsList);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.room() == 0) return false;
  Random& random = mutant.random();
  std::optional<Part> donor;
  if (list.size() == 0 || random.OneIn(2)) donor = mutant.FindDonor(id, 0);
  if (!donor && list.size() > 0) donor = {mutant.view(), list[random.Below(list.size())]};

  const NodeId at = list[random.OneIn(2) ? list.size() : random.UpTo(list.size())];
  mutant.Cut(at, at);
  if (donor) {
    WriteVariation(mutant, *donor);
  } else {
    mutant.out().WriteNumber(ListEnd(), 1);
    WriteGuess(mutant);
  }
  return true;
}

bool DuplicateElement(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsFilledList);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.room() == 0) return false;
  Random& random = mutant.random();
  const uint64_t count = 1 + random.SmallUpTo(std::min(list.size(), list.room()) - 1);
  const uint64_t first = random.UpTo(list.size() - count);
  const NodeId at = list[random.OneIn(2) ? first + count : random.UpTo(list.size())];
  mutant.Cut(at, at);
  mutant.out().Write(mutant.view(), list[first], list[first + count]);
  return true;
}

bool DeleteElements(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsFilledList);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.spare() == 0) return false;
  const uint64_t count = 1 + mutant.random().SmallUpTo(list.spare() - 1);
  const uint64_t first = mutant.random().UpTo(list.size() - count);
  mutant.Cut(list[first], list[first + count]);
  return true;
}

bool SwapElements(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsFilledList);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.size() < 2) return false;
  const uint64_t second = 1 + mutant.random().Below(list.size() - 1);
  const NodeId left = list[mutant.random().Below(second)];
  const NodeId right = list[second];
  return mutant.Replace(left, {mutant.view(), right}) &&
         mutant.Replace(right, {mutant.view(), left});
}

bool SwitchAlternative(Mutant& mutant) {
  const NodeId id =
      mutant.Pick([](const Node& node) { return node.kind == Kind::kAlternative && node.hi > 0; });
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  const uint64_t other = (node.value + 1 + mutant.random().Below(node.hi)) % (node.hi + 1);
  if (node.Has(kHoldsNothing)) return mutant.Set(id, other);
  mutant.Cut(id, mutant.view().After(id));
  if (const std::optional<Part> donor = mutant.FindDonor(id, other)) {
    WriteVariation(mutant, *donor);
  } else {
    mutant.out().WriteNumber(node, other);
    WriteGuess(mutant);
  }
  return true;
}

// From a descendant this cuts a tree short, and from an ancestor it nests the tree in itself.
bool CopySubtree(Mutant& mutant) {
  const NodeId id =
      mutant.Pick([](const Node& node) { return node.IsSpan() && node.tag.type != 0; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const NodeId from = mutant.Pick([&](const Node& node) {
    return &node != &target && node.tag.type == target.tag.type && SameDomain(node, target);
  });
  return from != kNoNode && mutant.Replace(id, {mutant.view(), from});
}

bool CrossWith(Mutant& mutant, CaseView other) {
  const NodeId id = mutant.Pick([](const Node& node) { return node.tag.type != 0; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const NodeId from = mutant.PickIn(other, [&](const Node& node) {
    return node.tag.label == target.tag.label && node.tag.type == target.tag.type &&
           SameDomain(node, target);
  });
  if (from == kNoNode) return false;
  if (!IsList(target) || mutant.random().OneIn(4)) return mutant.Replace(id, {other, from});

  const ListView list(mutant.view(), id);
  const ListView donor(other, from);
  if (donor.size() == 0) return false;
  Random& random = mutant.random();
  const uint64_t first = random.Below(donor.size());
  const uint64_t count = 1 + random.Below(donor.size() - first);
  const uint64_t at = random.UpTo(list.size());
  const uint64_t dropped = random.OneIn(2) ? 0 : std::min(count, list.size() - at);
  if (count - dropped > list.room()) return false;
  mutant.Cut(list[at], list[at + dropped]);
  mutant.out().Write(other, donor[first], donor[first + count]);
  return true;
}

}  // namespace confute::internal

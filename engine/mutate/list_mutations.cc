// Mutations of the elements of one list.

#include <algorithm>
#include <array>

#include "engine/choice/floats.h"
#include "engine/mutate/list_view.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSortedElements = 256;
constexpr size_t kManyNewElements = 64;

NodeId PickFilledList(Mutant& mutant) {
  return mutant.Pick([](const Node& node) { return node.kind == Kind::kList && node.extent > 1; });
}

std::optional<Part> FindExample(Mutant& mutant, const ListView& list) {
  Random& random = mutant.random();
  std::optional<Part> example;
  if (list.size() == 0 || random.OneIn(2)) example = mutant.FindDonor(list.id(), 0);
  if (!example && list.size() > 0) example = {mutant.view(), list[random.Below(list.size())]};
  return example;
}

// With no example to copy there can be only one new element, since its size is unknown.
void WriteNewElements(Mutant& mutant, const ListView& list, size_t count) {
  for (size_t i = 0; i < count && mutant.out().size() <= mutant.max_size(); ++i) {
    const std::optional<Part> example = FindExample(mutant, list);
    if (!example) return mutant.WriteGuess(ListEnd(), 1);
    mutant.WriteVariation(*example, /*odds=*/count > 1 ? 1 : 1 + mutant.random().Below(3));
  }
}

// All the elements follow one example, since finding one takes a walk of the list. They are usually
// distinct, as a set needs, but sometimes copies, which are sure to pass a filter and keep their
// shape.
void WriteManyElements(Mutant& mutant, const ListView& list, size_t count) {
  const std::optional<Part> example = FindExample(mutant, list);
  if (!example) return mutant.WriteGuess(ListEnd(), 1);
  const bool copies = mutant.random().OneIn(4);
  for (size_t i = 0; i < count && mutant.out().size() <= mutant.max_size(); ++i) {
    if (copies) {
      mutant.WriteCopy(*example);
    } else {
      mutant.WriteDistinct(*example);
    }
  }
}

struct KeyedElement {
  int64_t key;
  NodeId id;
};

// The `field`th value of an element, in the order that a program would compare by. For a string,
// its first bytes.
int64_t SortKey(CaseView view, NodeId element, NodeId field) {
  NodeId id = std::min(element + field, view.After(element) - 1);
  while (id + 1 < view.After(element) && !view[id].IsValue()) ++id;
  const Node& node = view[id];
  if (node.kind == Kind::kFloat) return ToOrdinal(node, node.value);
  uint64_t bits = node.value;
  if (node.kind == Kind::kString) {
    bits = 0;
    view.TextOf(node).copy(reinterpret_cast<char*>(&bits), sizeof(bits));
    bits = __builtin_bswap64(bits);
  }
  return static_cast<int64_t>(node.Has(kSigned) ? bits : bits ^ uint64_t{1} << 63);
}

}  // namespace

bool InsertElement(Mutant& mutant) {
  const NodeId id = mutant.Pick([](const Node& node) { return node.kind == Kind::kList; });
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.room() == 0) return false;
  Random& random = mutant.random();
  const NodeId at = list[random.OneIn(2) ? list.size() : random.UpTo(list.size())];
  mutant.Cut(at, at);
  WriteNewElements(mutant, list, 1);
  return true;
}

bool ResizeList(Mutant& mutant, NodeId id, size_t size) {
  const ListView list(mutant.view(), id);
  mutant.Cut(list[std::min<uint64_t>(size, list.size())], list[list.size()]);
  const size_t added = size - std::min<uint64_t>(size, list.size());
  (added < kManyNewElements ? WriteNewElements : WriteManyElements)(mutant, list, added);
  return true;
}

bool DuplicateElements(Mutant& mutant) {
  const NodeId id = PickFilledList(mutant);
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
  const NodeId id = PickFilledList(mutant);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.removable() == 0) return false;
  const uint64_t count = 1 + mutant.random().SmallUpTo(list.removable() - 1);
  const uint64_t first = mutant.random().UpTo(list.size() - count);
  mutant.Cut(list[first], list[first + count]);
  return true;
}

bool SwapElements(Mutant& mutant) {
  const NodeId id = PickFilledList(mutant);
  if (id == kNoNode) return false;
  const ListView list(mutant.view(), id);
  if (list.size() < 2) return false;
  const uint64_t second = 1 + mutant.random().Below(list.size() - 1);
  const NodeId left = list[mutant.random().Below(second)];
  const NodeId right = list[second];
  return mutant.Replace(left, {mutant.view(), right}) &&
         mutant.Replace(right, {mutant.view(), left});
}

// Sorts up or down by one random field. Half of the time, equal elements are dropped.
bool SortElements(Mutant& mutant) {
  const NodeId id = PickFilledList(mutant);
  if (id == kNoNode) return false;
  const CaseView view = mutant.view();
  Random& random = mutant.random();
  const auto field =
      static_cast<NodeId>(1 + random.Below(std::max<uint32_t>(view[id + 1].extent, 1)));
  std::array<KeyedElement, kMaxSortedElements> storage;
  size_t count = 0;
  NodeId end = id + 1;
  for (; view[end].kind == Kind::kElement && count < storage.size(); end = view.After(end)) {
    storage[count++] = {SortKey(view, end, field), end};
  }
  if (count < 3) return false;

  KeyedElement* const first = storage.data();
  KeyedElement* last = first + count;
  std::sort(first, last, [](KeyedElement a, KeyedElement b) { return a.key < b.key; });
  if (view[id].lo <= 1 && random.OneIn(2)) {
    last = std::unique(first, last, [](KeyedElement a, KeyedElement b) { return a.key == b.key; });
  }
  if (random.OneIn(3)) std::reverse(first, last);
  mutant.Cut(id + 1, end);
  for (const KeyedElement element : std::span(first, last)) mutant.WriteCopy({view, element.id});
  return true;
}

// Inserts a range of the donor's elements, or overwrites as many of this list's with them.
bool SpliceElements(Mutant& mutant, NodeId id, Part donor) {
  const ListView list(mutant.view(), id);
  const ListView other(donor.view, donor.id);
  if (other.size() == 0) return false;
  Random& random = mutant.random();
  const uint64_t first = random.Below(other.size());
  const uint64_t count = 1 + random.Below(other.size() - first);
  const uint64_t at = random.UpTo(list.size());
  const uint64_t dropped = random.OneIn(2) ? 0 : std::min(count, list.size() - at);
  if (count - dropped > list.room()) return false;
  mutant.Cut(list[at], list[at + dropped]);
  mutant.out().Write(donor.view, other[first], other[first + count]);
  return true;
}

}  // namespace confute::internal

// Mutations of the elements of one list.

#include <algorithm>
#include <array>

#include "engine/choice/floats.h"
#include "engine/mutate/list_view.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSortedElements = 256;

NodeId PickFilledList(Mutant& mutant) {
  return mutant.Pick([](const Node& node) { return node.kind == Kind::kList && node.extent > 1; });
}

// With no example to copy there can be only one new element, since its size is unknown.
void WriteNewElements(Mutant& mutant, NodeId id, const ListView& list, size_t count) {
  Random& random = mutant.random();
  for (size_t i = 0; i < count && mutant.out().size() <= mutant.max_size(); ++i) {
    std::optional<Part> donor;
    if (list.size() == 0 || random.OneIn(2)) donor = mutant.FindDonor(id, 0);
    if (!donor && list.size() > 0) donor = {mutant.view(), list[random.Below(list.size())]};
    if (!donor) return mutant.WriteGuess(ListEnd(), 1);
    mutant.WriteVariation(*donor, /*odds=*/count > 1 ? 1 : 1 + random.Below(3));
  }
}

// By the value of the `field`th choice of each, as the program would compare them.
bool IsBefore(CaseView view, NodeId left, NodeId right, NodeId field) {
  const auto key_of = [&](NodeId element) -> const Node& {
    NodeId id = std::min(element + field, view.After(element) - 1);
    while (id + 1 < view.After(element) && !view[id].IsValue()) ++id;
    return view[id];
  };
  const Node& a = key_of(left);
  const Node& b = key_of(right);
  if (a.kind != b.kind) return a.kind < b.kind;
  if (a.kind == Kind::kString) return view.TextOf(a) < view.TextOf(b);
  const auto ordinal = [](const Node& node) {
    if (node.kind == Kind::kFloat) return ToOrdinal(node, node.value);
    return static_cast<int64_t>(node.Has(kSigned) ? node.value : node.value ^ uint64_t{1} << 63);
  };
  return ordinal(a) < ordinal(b);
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
  WriteNewElements(mutant, id, list, 1);
  return true;
}

bool ResizeList(Mutant& mutant, NodeId id, size_t size) {
  const ListView list(mutant.view(), id);
  mutant.Cut(list[std::min<uint64_t>(size, list.size())], list[list.size()]);
  if (size > list.size()) WriteNewElements(mutant, id, list, size - list.size());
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
  if (list.spare() == 0) return false;
  const uint64_t count = 1 + mutant.random().SmallUpTo(list.spare() - 1);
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

// Up or down, by any one field. Half of the time, equal elements are dropped.
bool SortElements(Mutant& mutant) {
  const NodeId id = PickFilledList(mutant);
  if (id == kNoNode) return false;
  const CaseView view = mutant.view();
  std::array<NodeId, kMaxSortedElements> storage;
  size_t count = 0;
  NodeId end = id + 1;
  for (; view[end].kind == Kind::kElement && count < storage.size(); end = view.After(end))
    storage[count++] = end;
  if (count < 3) return false;

  Random& random = mutant.random();
  const auto field =
      static_cast<NodeId>(1 + random.Below(std::max<uint32_t>(view[id + 1].extent, 1)));
  const auto is_before = [&](NodeId a, NodeId b) { return IsBefore(view, a, b, field); };
  std::span elements(storage.data(), count);
  std::sort(elements.begin(), elements.end(), is_before);
  if (view[id].lo <= 1 && random.OneIn(2)) {
    const auto unique_end = std::unique(elements.begin(), elements.end(),
                                        [&](NodeId a, NodeId b) { return !is_before(a, b); });
    elements = elements.first(static_cast<size_t>(unique_end - elements.begin()));
  }
  if (random.OneIn(3)) std::reverse(elements.begin(), elements.end());
  mutant.Cut(id + 1, end);
  for (const NodeId element : elements) mutant.out().Write(view, element, view.After(element));
  return true;
}

// A stretch of the donor's elements goes in between this list's, or over them.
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

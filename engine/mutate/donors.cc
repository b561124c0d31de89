#include "engine/mutate/donors.h"

namespace confute::internal {
namespace {

// Further elements of a list are unlikely to have a new shape.
constexpr uint32_t kMaxChildrenToVisit = 64;

Role ChildRole(CaseView view, NodeId parent, Role parent_role, NodeId child, uint32_t index) {
  const Node& node = view[child];
  if (node.tag.label != 0) return Combine(node.tag.label, node.tag.type);
  uint64_t place = index;
  if (parent != kNoNode && view[parent].kind == Kind::kList) place = 0;
  if (parent != kNoNode && view[parent].kind == Kind::kAlternative)
    place += view[parent].value << 32;
  return Combine(Combine(parent_role, place), node.tag.type);
}

}  // namespace

Role RoleOf(CaseView view, NodeId id) {
  Role role = 0;
  NodeId parent = kNoNode;
  while (parent != id) {
    NodeId child = parent == kNoNode ? 0 : parent + 1;
    uint32_t index = 0;
    for (; view.After(child) <= id; child = view.After(child)) ++index;
    role = ChildRole(view, parent, role, child, index);
    parent = child;
  }
  return role;
}

void Donors::Collect(const CaseCache& cache, CaseCache::Position position, Random& random) {
  if (const std::optional<CaseView> view = cache.At(position))
    Visit(*view, position, kNoNode, 0, random);
}

void Donors::Visit(CaseView view, CaseCache::Position position, NodeId parent, Role role,
                   Random& random) {
  const NodeId end = parent == kNoNode ? view.size() : view.After(parent);
  uint32_t index = 0;
  for (NodeId id = parent == kNoNode ? 0 : parent + 1; id < end && index < kMaxChildrenToVisit;
       id = view.After(id), ++index) {
    const Node& node = view[id];
    if (!node.IsSpan()) continue;
    const Role child_role = ChildRole(view, parent, role, id, index);
    // A span that ran into a limit or a rejection lacks some of its bytes.
    if (node.IsChoice() && !view[view.After(id) - 1].Has(kUnstored)) {
      const uint64_t key =
          node.kind == Kind::kElement ? Combine(role, 0) : Combine(child_role, node.value);
      random.Pick(entries_[Mix(key) % kBuckets]) = {key, position, id};
    }
    Visit(view, position, id, child_role, random);
  }
}

std::optional<Part> Donors::Find(const CaseCache& cache, Role role, uint64_t variant,
                                 Random& random) const {
  const uint64_t key = Combine(role, variant);
  const size_t first = random.Below(kWays);
  for (size_t way = 0; way < kWays; ++way) {
    const Entry& entry = entries_[Mix(key) % kBuckets][(first + way) % kWays];
    if (entry.key != key) continue;
    if (const std::optional<CaseView> view = cache.At(entry.position)) return Part{*view, entry.id};
  }
  return std::nullopt;
}

}  // namespace confute::internal

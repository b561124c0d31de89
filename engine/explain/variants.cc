#include "engine/explain/variants.h"

#include <algorithm>

namespace confute::internal {
namespace {

bool SameChoice(CaseView a, NodeId a_id, CaseView b, NodeId b_id) {
  const Node& left = a[a_id];
  const Node& right = b[b_id];
  if (left.kind != right.kind || left.tag.label != right.tag.label) return false;
  return left.kind == Kind::kString ? a.TextOf(left) == b.TextOf(right) : left.value == right.value;
}

}  // namespace

std::vector<NodeId> NodesContainingChanges(const Tree& base, CaseView variant) {
  const NodeId shared = std::min(base.size(), variant.size());
  NodeId prefix = 0;
  while (prefix < shared && SameChoice(base.view(), prefix, variant, prefix)) ++prefix;
  if (prefix == shared) return {};
  NodeId suffix = 0;
  while (suffix < shared &&
         SameChoice(base.view(), base.size() - 1 - suffix, variant, variant.size() - 1 - suffix)) {
    ++suffix;
  }
  std::vector<NodeId> holders;
  for (NodeId id = prefix; id != kNoNode; id = base.Parent(id)) {
    const NodeId rest = base.size() - base.After(id);
    if (variant[id].kind == base[id].kind && variant[id].tag.label == base[id].tag.label &&
        variant.size() - variant.After(id) == rest && rest <= suffix) {
      holders.push_back(id);
    }
  }
  return holders;
}

bool DiffersOnlyWithin(const Tree& base, std::span<const NodeId> nodes, CaseView variant) {
  NodeId id = 0;
  NodeId other = 0;
  while (id < base.size() && other < variant.size()) {
    if (!nodes.empty() && nodes.front() == id) {
      nodes = nodes.subspan(1);
      id = base.After(id);
      other = variant.After(other);
    } else if (!SameChoice(base.view(), id++, variant, other++)) {
      return false;
    }
  }
  return id == base.size() && other == variant.size();
}

}  // namespace confute::internal

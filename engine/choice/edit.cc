#include "engine/choice/edit.h"

#include <algorithm>

namespace confute::internal {

Edit& Edit::Set(NodeId id, uint64_t value) {
  changes_.push_back({id, value});
  return *this;
}

Edit& Edit::SetText(NodeId id, std::string_view text) {
  Node node = tree_[id];
  added_.StoreText(node, tree_.view().AlphabetOf(node), text);
  node.SetText(tree_.content().text.size() + node.text_offset(), text.size());
  return Set(id, node.value);
}

Edit& Edit::Erase(NodeId begin, NodeId end) {
  splices_.push_back({begin, end});
  return *this;
}

Edit& Edit::Replace(NodeId id, NodeId donor) {
  splices_.push_back({id, tree_.After(id), donor, tree_.After(donor), /*keeps_label=*/true});
  return *this;
}

Edit& Edit::Insert(NodeId id, NodeId begin, NodeId end) {
  splices_.push_back({id, id, begin, end});
  return *this;
}

Edit& Edit::Write(NodeId begin, NodeId end, std::span<const Node> nodes) {
  const auto from = static_cast<NodeId>(tree_.size() + added_.nodes.size());
  added_.nodes.insert(added_.nodes.end(), nodes.begin(), nodes.end());
  splices_.push_back({begin, end, from, from + static_cast<NodeId>(nodes.size())});
  return *this;
}

Edit& Edit::Refill(NodeId id, Fill fill) {
  splices_.push_back({id, tree_.After(id), 0, 0, /*keeps_label=*/true, fill});
  return *this;
}

Edit& Edit::SetSchedule(std::string_view schedule) {
  schedule_ = schedule;
  return *this;
}

Case Edit::Build() const {
  Case edited = tree_.content();
  edited.text += added_.text;
  if (schedule_) edited.schedule = *schedule_;
  for (const Change& change : changes_) edited.nodes[change.id].value = change.value;
  if (splices_.empty()) return edited;

  // Copied nodes have their new values, but their extents from before any splice.
  std::vector<Node> donors = edited.nodes;
  donors.insert(donors.end(), added_.nodes.begin(), added_.nodes.end());
  for (const Splice& splice : splices_) {
    for (NodeId id = tree_.Parent(splice.begin); id != kNoNode; id = tree_.Parent(id)) {
      edited.nodes[id].extent += splice.NewSize() - (splice.end - splice.begin);
    }
  }

  std::vector<Splice> ordered = splices_;
  std::sort(ordered.begin(), ordered.end(), [](const Splice& a, const Splice& b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end < b.end;
  });
  std::vector<Node> nodes;
  nodes.reserve(edited.nodes.size());
  NodeId copied = 0;
  for (const Splice& splice : ordered) {
    nodes.insert(nodes.end(), edited.nodes.begin() + copied, edited.nodes.begin() + splice.begin);
    const size_t first = nodes.size();
    if (splice.blank) {
      Node& blank = nodes.emplace_back();
      // An adopted harness's choice has a site. Its blank keeps the site and bounds, so that it
      // still takes the same bytes in the input.
      if (const Node& old = tree_[splice.begin];
          old.site != 0 && (!old.IsSpan() || old.Has(kHoldsNothing))) {
        blank = old;
      }
      blank.kind = Kind::kBlank;
      blank.value = static_cast<uint64_t>(*splice.blank);
    }
    nodes.insert(nodes.end(), donors.begin() + splice.from, donors.begin() + splice.to);
    if (splice.keeps_label) nodes[first].tag.label = tree_[splice.begin].tag.label;
    copied = splice.end;
  }
  nodes.insert(nodes.end(), edited.nodes.begin() + copied, edited.nodes.end());
  edited.nodes = std::move(nodes);
  return edited;
}

Case Graft(const Tree& base, NodeId id, CaseView donor, NodeId part) {
  Case grafted = base.content();
  std::vector<Node> nodes(donor.nodes.begin() + part, donor.nodes.begin() + donor.After(part));
  nodes.front().tag.label = base[id].tag.label;
  for (Node& node : nodes) {
    if (node.kind == Kind::kString)
      grafted.StoreText(node, donor.AlphabetOf(node), donor.TextOf(node));
  }
  for (NodeId outer = base.Parent(id); outer != kNoNode; outer = base.Parent(outer)) {
    grafted.nodes[outer].extent += donor[part].extent - base[id].extent;
  }
  std::vector<Node>& all = grafted.nodes;
  all.insert(all.erase(all.begin() + id, all.begin() + base.After(id)), nodes.begin(), nodes.end());
  return grafted;
}

}  // namespace confute::internal

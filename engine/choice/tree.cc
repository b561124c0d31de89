#include "engine/choice/tree.h"

#include <utility>

namespace confute::internal {

Tree::Tree(Case content) : content_(std::move(content)), parents_(size()) {
  NodeId parent = kNoNode;
  for (NodeId id = 0; id < size(); ++id) {
    while (After(parent) <= id) parent = parents_[parent];
    parents_[id] = parent;
    if (content_.nodes[id].extent > 0) parent = id;
  }
}

std::vector<NodeId> Tree::Children(NodeId id) const {
  std::vector<NodeId> children;
  for (NodeId child = id == kNoNode ? 0 : id + 1; child < After(id); child = After(child)) {
    if (content_.nodes[child].kind != Kind::kEnd) children.push_back(child);
  }
  return children;
}

}  // namespace confute::internal

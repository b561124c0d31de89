// A Tree is a case with parent links, so that it can be walked in any direction.
#pragma once

#include <vector>

#include "engine/choice/case.h"

namespace confute::internal {

// kNoNode stands for the root: the parent of the outermost draws.
class Tree {
 public:
  explicit Tree(Case content = {});

  const Case& content() const { return content_; }
  CaseView view() const { return content_; }
  NodeId size() const { return view().size(); }
  const Node& operator[](NodeId id) const { return content_.nodes[id]; }
  std::string_view TextOf(NodeId id) const { return view().TextOf(content_.nodes[id]); }

  NodeId Parent(NodeId id) const { return parents_[id]; }
  NodeId After(NodeId id) const { return id == kNoNode ? size() : view().After(id); }
  bool Contains(NodeId outer, NodeId id) const { return outer <= id && id < After(outer); }
  bool HasOneChild(NodeId id) const { return (*this)[id].extent > 0 && After(id + 1) == After(id); }

  // A list's end is not among its children.
  std::vector<NodeId> Children(NodeId id) const;

 private:
  Case content_;
  std::vector<NodeId> parents_;
};

}  // namespace confute::internal

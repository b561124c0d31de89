// Gives access to the elements of a recorded list by index.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/choice/case.h"

namespace confute::internal {

class ListView {
 public:
  ListView(CaseView view, NodeId list) : nodes_(view.nodes.data()), list_(list) {
    for (NodeId id = list + 1; nodes_[id].kind == Kind::kElement; id += nodes_[id].extent + 1)
      ++size_;
  }

  NodeId id() const { return list_; }
  uint64_t size() const { return size_; }
  // How many elements may be added, and how many taken away.
  uint64_t room() const { return nodes_[list_].hi - size_; }
  uint64_t removable() const { return size_ - std::min(size_, nodes_[list_].lo); }

  // One past the last element is the list's end.
  NodeId operator[](uint64_t index) const {
    NodeId id = list_ + 1;
    for (; index > 0; --index) id += nodes_[id].extent + 1;
    return id;
  }

 private:
  const Node* nodes_;
  NodeId list_;
  uint64_t size_ = 0;
};

}  // namespace confute::internal

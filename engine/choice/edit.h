// Collects changes to a case, and builds the changed case for replay.
//
//   Edit(tree).Erase(element).Set(count, 2).Build()
//
// Ids always refer to the tree as it was. The ranges that one edit touches must not overlap, and a
// value set inside a removed range is dropped with it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/choice/replay_supplier.h"
#include "engine/choice/tree.h"

namespace confute::internal {

class Edit {
 public:
  explicit Edit(const Tree& tree) : tree_(tree) {}

  Edit& Set(NodeId id, uint64_t value);
  Edit& SetText(NodeId id, std::string_view text);
  Edit& SetSchedule(std::string_view schedule);

  // Removes a node, or the siblings in [begin, end).
  Edit& Erase(NodeId id) { return Erase(id, tree_.After(id)); }
  Edit& Erase(NodeId begin, NodeId end);

  // Puts a copy of `donor` in the place of `id`, under the label of `id`.
  Edit& Replace(NodeId id, NodeId donor);
  // Copies the siblings in [begin, end) to just before `id`.
  Edit& Insert(NodeId id, NodeId begin, NodeId end);
  // Puts new nodes, none of them a string, in the place of the siblings in [begin, end).
  Edit& Write(NodeId begin, NodeId end, std::span<const Node> nodes);
  // Replaces the node with a blank, so that replay draws it again.
  Edit& Refill(NodeId id, Fill fill);

  Case Build() const;

 private:
  struct Change {
    NodeId id;
    uint64_t value;
  };
  // Puts the tree's nodes [from, to), or else a blank, in the place of [begin, end).
  struct Splice {
    NodeId begin;
    NodeId end;
    NodeId from = 0;
    NodeId to = 0;
    bool keeps_label = false;
    std::optional<Fill> blank = std::nullopt;

    NodeId NewSize() const { return blank ? 1 : to - from; }
  };

  const Tree& tree_;
  std::vector<Change> changes_;
  std::vector<Splice> splices_;
  std::optional<std::string> schedule_;
  Case added_;  // New nodes and text. Their ids and offsets continue after the tree's.
};

// `base`, with the node `part` of another case in the place of `id`.
Case Graft(const Tree& base, NodeId id, CaseView donor, NodeId part);

}  // namespace confute::internal

// A recorded case, together with the label, type and printed text of each node.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/choice/tree.h"
#include "engine/run/outcome.h"

namespace confute::internal {

// A draw that was left unfinished has no label, type or text.
class LabelledCase {
 public:
  // The run must have described its values.
  explicit LabelledCase(const Outcome& run) : tree_(run.recorded), values_(run.values) {}
  LabelledCase(Tree tree, std::vector<PrintedValue> values)
      : tree_(std::move(tree)), values_(std::move(values)) {}

  const Tree& tree() const { return tree_; }
  std::string_view LabelOf(NodeId id) const { return ValueAt(id).name; }
  std::string_view TypeOf(NodeId id) const { return ValueAt(id).type; }
  std::string_view FactsOf(NodeId id) const { return ValueAt(id).identity; }
  // A node with no text of its own takes its parent's, if it is the only child.
  std::string_view TextOf(NodeId id) const;
  // Returns a range such as "0..9" for an integer drawn at a call site, and otherwise "".
  std::string RangeOf(NodeId id) const;

  // Whether it is a part of a value whose draw was finished.
  bool IsInsideValue(NodeId id) const;
  bool IsOptional(NodeId id) const;
  // The children that take bytes in an input.
  std::vector<NodeId> StoredChildren(NodeId id) const;

 private:
  const PrintedValue& ValueAt(NodeId id) const;

  Tree tree_;
  std::vector<PrintedValue> values_;  // In the order of their nodes.
};

// A label that says where its value was drawn, such as "parse.cc:12 ConsumeBool".
struct SourceCall {
  int line = 0;
  std::string_view method;
};
std::optional<SourceCall> ReadSourceCall(std::string_view label);

}  // namespace confute::internal

// A recorded case, with what the printing of its values told about each node.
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
  // Of a run that described its values.
  explicit LabelledCase(const Outcome& run) : tree_(run.recorded), values_(run.values) {}
  LabelledCase(Tree tree, std::vector<PrintedValue> values)
      : tree_(std::move(tree)), values_(std::move(values)) {}

  const Tree& tree() const { return tree_; }
  std::string_view LabelOf(NodeId id) const { return ValueAt(id).name; }
  std::string_view TypeOf(NodeId id) const { return ValueAt(id).type; }
  std::string_view FactsOf(NodeId id) const { return ValueAt(id).identity; }
  // A node with no text of its own has that of the parent which holds only it.
  std::string_view TextOf(NodeId id) const;
  // "0..9", for a whole number drawn at a call site.
  std::string RangeOf(NodeId id) const;

  // Whether it is a part of a value whose draw was finished.
  bool IsInsideValue(NodeId id) const;
  bool IsOptional(NodeId id) const;
  // Those that an input has a say in.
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

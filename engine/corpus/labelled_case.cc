#include "engine/corpus/labelled_case.h"

#include <algorithm>
#include <charconv>

#include "engine/corpus/text_numbers.h"

namespace confute::internal {

const PrintedValue& LabelledCase::ValueAt(NodeId id) const {
  static const PrintedValue unprinted;
  const auto value =
      std::lower_bound(values_.begin(), values_.end(), id,
                       [](const PrintedValue& known, NodeId node) { return known.node < node; });
  return value != values_.end() && value->node == id ? *value : unprinted;
}

std::string_view LabelledCase::TextOf(NodeId id) const {
  const NodeId parent = tree_.Parent(id);
  const bool borrows = TypeOf(id).empty() && parent != kNoNode && tree_[parent].extent == 1;
  return ValueAt(borrows ? parent : id).text;
}

std::string LabelledCase::RangeOf(NodeId id) const {
  const Node& node = tree_[id];
  if (node.kind != Kind::kInteger || TypeOf(id) == "bool" || !ReadSourceCall(LabelOf(id)))
    return "";
  return SpellNumber(node, node.lo) + ".." + SpellNumber(node, node.hi);
}

bool LabelledCase::IsInsideValue(NodeId id) const {
  for (id = tree_.Parent(id); id != kNoNode; id = tree_.Parent(id)) {
    if (!ValueAt(id).text.empty()) return true;
  }
  return false;
}

bool LabelledCase::IsOptional(NodeId id) const {
  const Node& node = tree_[id];
  if (node.kind != Kind::kAlternative || node.hi != 1 || node.site != 0 || node.IsListed())
    return false;
  // gen::Recursive may choose between two ways to make an optional.
  if (node.value == 0 ? node.extent > 0 : tree_.Children(id).size() != 1) return false;
  const std::string_view type = TypeOf(id);
  const std::string_view name = type.substr(0, type.find('<'));
  return name.ends_with("optional") || name.ends_with("_ptr") || name.starts_with("optional ");
}

std::vector<NodeId> LabelledCase::StoredChildren(NodeId id) const {
  std::vector<NodeId> children = tree_.Children(id);
  std::erase_if(children, [&](NodeId child) { return tree_[child].Has(kUnstored); });
  return children;
}

std::optional<SourceCall> ReadSourceCall(std::string_view label) {
  const size_t colon = label.rfind(':');
  if (colon == label.npos) return std::nullopt;
  SourceCall call;
  const char* const end = label.data() + label.size();
  const auto read = std::from_chars(&label[colon] + 1, end, call.line);
  call.method = {read.ptr, end};
  const bool is_call = read.ec == std::errc() && call.line >= 0 &&
                       (call.method.starts_with(" Consume") || call.method.starts_with(" Pick"));
  return is_call ? std::optional(call) : std::nullopt;
}

}  // namespace confute::internal

#include "engine/report/values.h"

#include <cmath>
#include <map>

#include "engine/choice/floats.h"
#include "engine/choice/node_types.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string NumberText(const Node& node, uint64_t value) {
  if (node.kind != Kind::kFloat) {
    return node.Has(kSigned) ? Format("{}", static_cast<int64_t>(value)) : Format("{}", value);
  }
  const double number = ToDouble(node, value);
  if (std::isinf(number)) return number < 0 ? "-INFINITY" : "INFINITY";
  const std::string text =
      node.width == 4 ? Format("{}", static_cast<float>(number)) : Format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

class ValueNoter {
 public:
  ValueNoter(const PrintedCase& printed, const Explanation& explanation)
      : tree_(printed.tree), explanation_(explanation) {
    for (const PrintedValue& value : printed.values) values_[value.node] = &value;
    for (const NodeId id : tree_.Children(kNoNode)) {
      if (!values_.contains(id)) continue;
      const std::string& name = values_[id]->name;
      outer_names_[id] = name.empty() ? Format("draw {}", outer_names_.size() + 1) : name;
    }
  }

  std::vector<NotedValue> Run() const {
    std::vector<NotedValue> values;
    for (const auto& [id, name] : outer_names_) List(id, values);
    return values;
  }

 private:
  void List(NodeId id, std::vector<NotedValue>& values) const {
    const auto printed = values_.find(id);
    if (printed == values_.end()) return;
    if (printed->second->type == kLoopType) {
      for (const NodeId turn : tree_.Children(id)) {
        for (const NodeId draw : tree_.Children(turn)) List(draw, values);
      }
      return;
    }
    NotedValue& value = values.emplace_back(Describe(id));
    const auto& notes = explanation_.notes;
    for (auto note = notes.upper_bound(id); note != notes.end() && tree_.Contains(id, note->first);
         ++note) {
      const auto part = values_.find(note->first);
      if (part != values_.end() && part->second->type != kLoopType) {
        value.parts.push_back(Describe(note->first));
      }
    }
  }

  // What a node adds to its parent's path.
  std::string StepTo(NodeId id) const {
    if (const auto value = values_.find(id);
        value != values_.end() && !value->second->name.empty()) {
      return "." + value->second->name;
    }
    const std::vector<NodeId> siblings = tree_.Children(tree_.Parent(id));
    // A call shares its element with its switches.
    if (IsCommand(tree_[id]) || (siblings.size() == 1 && tree_[id].kind != Kind::kElement))
      return "";
    return Format("[{}]", std::find(siblings.begin(), siblings.end(), id) - siblings.begin());
  }

  std::string PathOf(NodeId id) const {
    if (const auto value = values_.find(id);
        value != values_.end() && value->second->name.starts_with('.')) {
      NodeId owner = tree_.Parent(id);
      while (owner != kNoNode && !values_.contains(owner)) owner = tree_.Parent(owner);
      const std::string& path = value->second->name;
      if (owner != kNoNode) return PathOf(owner) + path.substr(path.starts_with(".[") ? 1 : 0);
    }
    if (tree_.Parent(id) != kNoNode) return PathOf(tree_.Parent(id)) + StepTo(id);
    const auto name = outer_names_.find(id);
    return name == outer_names_.end() ? "" : name->second;
  }

  NotedValue Describe(NodeId id) const {
    const PrintedValue& printed = *values_.at(id);
    const NodeId parent = tree_.Parent(id);
    NotedValue value;
    value.name = PathOf(id);
    value.type = printed.type;
    value.text = printed.text;
    value.is_inner =
        parent != kNoNode && tree_[parent].kind != Kind::kElement && StepTo(id).empty();
    const auto found = explanation_.notes.find(id);
    if (found == explanation_.notes.end()) return value;
    const Note& note = found->second;
    value.is_free = note.is_free;
    if (note.failing_range) {
      value.failing_range = {NumberText(tree_[id], note.failing_range->lo),
                             NumberText(tree_[id], note.failing_range->hi)};
    }
    value.free_tail = note.free_tail;
    if (note.free_tail) value.size = tree_[id].text_size();
    if (note.must_equal != kNoNode) value.must_equal = PathOf(note.must_equal);
    return value;
  }

  const Tree& tree_;
  const Explanation& explanation_;
  std::map<NodeId, const PrintedValue*> values_;
  std::map<NodeId, std::string> outer_names_;
};

}  // namespace

std::vector<NotedValue> NoteValues(const PrintedCase& printed, const Explanation& explanation) {
  return ValueNoter(printed, explanation).Run();
}

}  // namespace confute::internal

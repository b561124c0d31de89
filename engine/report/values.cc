#include "engine/report/values.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "engine/choice/floats.h"
#include "engine/choice/node_rule.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

std::string NumberText(const Node& node, uint64_t value) {
  if (node.kind != Kind::kFloat) {
    return node.Has(kSigned) ? Format("{}", static_cast<int64_t>(value)) : Format("{}", value);
  }
  const double number = ToDouble(node, value);
  return node.width == 4 ? SpellFloat(static_cast<float>(number)) : SpellFloat(number);
}

// Counts the parts of a value that its text does not show.
size_t CountUnprinted(const PrintedValue& value) {
  size_t count = 0;
  for (std::string_view facts = value.identity; !facts.empty();) {
    const std::string_view fact = facts.substr(0, facts.find('\n'));
    if (fact == kUnknownIdentity || fact.starts_with(kBytesIdentity)) ++count;
    facts.remove_prefix(std::min(facts.size(), fact.size() + 1));
  }
  return count;
}

class ValueLister {
 public:
  ValueLister(const PrintedCase& printed, const Explanation& explanation)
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

 private:
  void List(NodeId id, std::vector<NotedValue>& values) const {
    const auto printed = values_.find(id);
    if (printed == values_.end()) return;
    if (printed->second->type == kLoopType) {
      for (const NodeId iteration : tree_.Children(id)) {
        for (const NodeId draw : tree_.Children(iteration)) List(draw, values);
      }
      return;
    }
    NotedValue& value = values.emplace_back(Describe(id));
    std::map<NodeId, NotedValue> parts;
    AddHiddenDraws(id, parts);
    const auto add_parts_with = [&](const auto& notes) {
      for (auto note = notes.upper_bound(id);
           note != notes.end() && tree_.Contains(id, note->first); ++note) {
        if (IsPrinted(note->first)) parts.try_emplace(note->first, Describe(note->first));
      }
    };
    add_parts_with(explanation_.notes);
    add_parts_with(explanation_.byte_maps);
    add_parts_with(explanation_.patterns);
    for (auto& [node, part] : parts) value.parts.push_back(std::move(part));
  }

  bool IsPrinted(NodeId id) const {
    const auto value = values_.find(id);
    return value != values_.end() && value->second->type != kLoopType;
  }

  void FindDraws(NodeId parent, std::vector<NodeId>& draws) const {
    for (const NodeId id : tree_.Children(parent))
      IsPrinted(id) ? draws.push_back(id) : FindDraws(id, draws);
  }

  // Whether a value only holds its draws, as a container does, so that its text shows all of them
  // that can be printed.
  bool ShowsItsDraws(const PrintedValue& value, const std::vector<NodeId>& draws) const {
    if (value.text.starts_with('<')) return false;
    size_t unprinted = 0;
    size_t at = 0;
    for (const NodeId draw : draws) {
      const PrintedValue& part = *values_.at(draw);
      unprinted += CountUnprinted(part);
      at = value.text.find(part.text, at);
      if (at == std::string::npos) at = value.text.find(part.text);
      if (at == std::string::npos) return false;
    }
    return unprinted == CountUnprinted(value);
  }

  // Adds the draws that went into whatever part of a value cannot be printed.
  void AddHiddenDraws(NodeId id, std::map<NodeId, NotedValue>& parts) const {
    const PrintedValue& printed = *values_.at(id);
    if (CountUnprinted(printed) == 0) return;
    std::vector<NodeId> draws;
    FindDraws(id, draws);
    const bool shows_draws = ShowsItsDraws(printed, draws);
    // What an optional or a variant holds is plain from its text.
    const bool only_holds = draws.size() == 1 && values_.at(draws.front())->type != printed.type;
    if (std::string choice = ChoiceText(id); !only_holds && !choice.empty()) {
      NotedValue& part = parts[id] = Describe(id);
      part.text = std::move(choice);
      part.is_inner = part.is_hidden = true;
    }
    for (const NodeId draw : draws) {
      if (!shows_draws && IsShownWhole(draw)) (parts[draw] = Describe(draw)).is_hidden = true;
      AddHiddenDraws(draw, parts);
    }
  }

  // A draw that is only a type's name adds nothing to the draws inside it.
  bool IsShownWhole(NodeId id) const {
    const PrintedValue& printed = *values_.at(id);
    return CountUnprinted(printed) == 0 || !printed.text.starts_with('<');
  }

  // Returns the choice at the node itself, as an exported case spells it, or nothing if it has
  // none.
  std::string ChoiceText(NodeId id) const {
    const Node& node = tree_[id];
    if (node.kind == Kind::kInteger || node.kind == Kind::kFloat)
      return NumberText(node, node.value);
    if (node.kind == Kind::kString) return WithHexEscapes(QuoteBytes(tree_.TextOf(id)));
    if (node.kind != Kind::kAlternative || node.hi == 0) return "";
    return Format("{} {}", node.Has(kHoldsNothing) ? "listed" : "option", node.value);
  }

  // Returns what a node adds to its parent's path.
  std::string StepTo(NodeId id) const {
    if (const auto value = values_.find(id);
        value != values_.end() && !value->second->name.empty()) {
      return "." + value->second->name;
    }
    std::vector<NodeId>& siblings = children_[tree_.Parent(id)];
    if (siblings.empty()) siblings = tree_.Children(tree_.Parent(id));
    const NodeRule* rule = FindNodeRule(tree_[id]);
    if ((rule != nullptr && rule->stands_for_parent) ||
        (siblings.size() == 1 && tree_[id].kind != Kind::kElement))
      return "";
    return Format("[{}]",
                  std::lower_bound(siblings.begin(), siblings.end(), id) - siblings.begin());
  }

  NotedValue Describe(NodeId id) const {
    const PrintedValue& printed = *values_.at(id);
    const NodeId parent = tree_.Parent(id);
    NotedValue value;
    value.name = WithHexEscapes(PathOf(id));
    value.type = printed.type;
    value.text = WithHexEscapes(printed.text);
    value.is_inner =
        parent != kNoNode && tree_[parent].kind != Kind::kElement && StepTo(id).empty();
    for (NodeId around = id; around != kNoNode; around = tree_.Parent(around)) {
      const auto note = explanation_.notes.find(around);
      if (note != explanation_.notes.end() && note->second.is_free) value.may_matter = false;
    }
    if (const auto map = explanation_.byte_maps.find(id); map != explanation_.byte_maps.end()) {
      value.byte_map = map->second;
      for (const NodeId sum : map->second.outside_checksums)
        value.checksums_in.push_back(WithHexEscapes(PathOf(sum)));
    }
    if (const auto pattern = explanation_.patterns.find(id); pattern != explanation_.patterns.end())
      value.pattern = pattern->second;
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
    if (note.must_equal != kNoNode) value.must_equal = WithHexEscapes(PathOf(note.must_equal));
    return value;
  }

  const Tree& tree_;
  const Explanation& explanation_;
  std::map<NodeId, const PrintedValue*> values_;
  std::map<NodeId, std::string> outer_names_;
  mutable std::map<NodeId, std::vector<NodeId>> children_;  // Caches Tree::Children.
};

}  // namespace

std::vector<NotedValue> NoteValues(const PrintedCase& printed, const Explanation& explanation) {
  return ValueLister(printed, explanation).Run();
}

std::string PathOf(const PrintedCase& printed, NodeId id) {
  return WithHexEscapes(ValueLister(printed, {}).PathOf(id));
}

std::string TextWithDraws(const NotedValue& value) {
  std::vector<std::string> draws;
  for (const NotedValue& part : value.parts) {
    if (part.is_hidden) draws.push_back(part.text);
  }
  if (draws.empty()) return value.text;
  if (draws.size() == 1) return Format("{} from {}", value.text, draws.front());
  return Format("{} from {{{}}}", value.text, absl::StrJoin(draws, ", "));
}

}  // namespace confute::internal

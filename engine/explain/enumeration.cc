// Runs every value that a node can have, if there are few enough.

#include <cmath>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/choice/strings.h"
#include "engine/explain/other_values.h"

namespace confute::internal {
namespace {

// A list or string that may be longer than this is taken to have too many values.
constexpr uint64_t kMaxEnumeratedSize = 16;

// A lower bound on the number of values of the node itself, without those of its descendants.
double CountValues(const Tree& tree, NodeId id) {
  const Node& node = tree[id];
  if (node.IsWhole()) return static_cast<double>(node.hi - node.lo) + 1;
  if (node.kind == Kind::kFloat) return node.lo == node.hi && !node.Has(kAllowsNan) ? 1 : HUGE_VAL;
  if (node.kind != Kind::kList && node.kind != Kind::kString) return 1;
  if (node.hi > kMaxEnumeratedSize) return HUGE_VAL;
  if (node.kind == Kind::kList) return 1;
  const size_t letters = RankedAlphabet(node, tree.view().AlphabetOf(node)).size();
  double count = 0;
  for (uint64_t size = node.lo; size <= node.hi; ++size) count += std::pow(letters, size);
  return count;
}

std::vector<std::string> AllTexts(const Tree& tree, NodeId id) {
  const Node& node = tree[id];
  const std::string letters = RankedAlphabet(node, tree.view().AlphabetOf(node));
  std::vector<std::string> texts = {""};
  for (size_t i = 0; i < texts.size() && texts[i].size() < node.hi; ++i) {
    for (const char letter : letters) texts.push_back(texts[i] + letter);
  }
  std::erase_if(texts, [&](const std::string& text) { return text.size() < node.lo; });
  return texts;
}

// A choice decides which ones follow it. So each variant is run, and its later choices are then
// varied in turn.
class ValueEnumerator {
 public:
  ValueEnumerator(Experiments& experiments, NodeId id, absl::FunctionRef<bool(const Edit&)> run)
      : experiments_(experiments), id_(id), run_(run), runs_left_(experiments.max_enumerated()) {}

  Enumeration Run() {
    VaryFrom(experiments_.tree(), id_);
    return result_;
  }

 private:
  void VaryFrom(const Tree& tree, NodeId first) {
    const NodeId end = tree.After(id_);
    double known = 1;
    for (NodeId id = first; id < end; ++id) known *= CountValues(tree, id);
    if (known > runs_left_ + 1) result_ = Enumeration::kTooLarge;
    for (NodeId id = first; id < end && IsGoingOn(); ++id) VaryChoice(tree, id);
  }

  void VaryChoice(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (node.IsWhole()) {
      for (uint64_t offset = 0; offset <= node.hi - node.lo; ++offset) {
        if (node.lo + offset != node.value) Try(Edit(tree).Set(id, node.lo + offset), id);
      }
    } else if (node.kind == Kind::kString) {
      for (const std::string& text : AllTexts(tree, id)) {
        if (text != tree.TextOf(id)) Try(Edit(tree).SetText(id, text), id);
      }
    } else if (node.kind == Kind::kElement || node.kind == Kind::kEnd) {
      VaryEndOfList(tree, id);
    }
  }

  // Ends a list that goes on at this node, or else adds an element.
  void VaryEndOfList(const Tree& tree, NodeId id) {
    const NodeId list = tree.Parent(id);
    const std::vector<NodeId> elements = tree.Children(list);
    const auto size = static_cast<uint64_t>(absl::c_lower_bound(elements, id) - elements.begin());
    if (tree[id].kind == Kind::kElement) {
      if (size >= tree[list].lo) Try(Edit(tree).Erase(id, tree.After(list) - 1), id);
    } else if (size < tree[list].hi) {
      Node element = ListEnd();
      element.kind = Kind::kElement;
      element.value = 1;
      Try(Edit(tree).Write(id, id, {&element, 1}), id);
    }
  }

  void Try(const Edit& edit, NodeId changed) {
    if (IsGoingOn() && runs_left_ == 0) result_ = Enumeration::kTooLarge;
    if (!IsGoingOn()) return;
    --runs_left_;
    if (!run_(edit)) {
      result_ = Enumeration::kStopped;
      return;
    }
    if (!experiments_.was_last_invalid()) {
      const Case& last = experiments_.last_recorded();
      if (id_ >= last.nodes.size() || CaseView(last).After(id_) <= changed + 1) return;
      // The bounds of later choices may have changed, and only a run shows that.
      const Tree variant(experiments_.was_last_new() ? last : experiments_.Record(last));
      if (id_ < variant.size()) VaryFrom(variant, changed + 1);
      return;
    }
    // A rejected case is cut short, though a later choice might have made it valid.
    const Tree variant(edit.Build());
    if (variant[changed].IsSpan() && !variant[changed].Has(kHoldsNothing))
      result_ = Enumeration::kTooLarge;
    VaryFrom(variant, changed + 1);
  }

  bool IsGoingOn() const { return result_ == Enumeration::kComplete; }

  Experiments& experiments_;
  NodeId id_;
  absl::FunctionRef<bool(const Edit&)> run_;
  uint32_t runs_left_;
  Enumeration result_ = Enumeration::kComplete;
};

}  // namespace

Enumeration EnumerateValues(Experiments& experiments, NodeId id,
                            absl::FunctionRef<bool(const Edit& variant)> run) {
  return ValueEnumerator(experiments, id, run).Run();
}

}  // namespace confute::internal

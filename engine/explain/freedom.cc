#include "engine/explain/freedom.h"

#include <algorithm>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "engine/choice/sampling.h"
#include "engine/choice/strings.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxBorrowedValues = 16;
constexpr uint64_t kLongSizes[] = {300, 5000};
constexpr uint32_t kScales[] = {2, 8, 1, 32, 4, 100};

// Gathers the evidence for a claim that certain variants all fail.
class Claim {
 public:
  explicit Claim(Experiments& experiments) : experiments_(experiments) {
    distinct_.insert(Hash(experiments.tree().view()));
  }

  // Returns whether the claim still stands.
  bool Test(const Edit& edit) {
    if (is_refuted_ || experiments_.IsSpent()) return !(is_refuted_ = true);
    const Effect effect = experiments_.Run(edit, kScales[tries_++ % std::size(kScales)]);
    if (effect == Effect::kStillFails) distinct_.insert(Hash(experiments_.last_recorded()));
    if (effect == Effect::kInvalid) ++invalid_;
    is_refuted_ = effect == Effect::kVetoes;
    return !is_refuted_;
  }

  // Tests random variants until there are enough, or there seem to be no more.
  template <class MakeEdit>
  bool TestMany(MakeEdit make_edit) {
    const uint32_t evidence = experiments_.evidence();
    while (distinct_.size() <= evidence && tries_ < std::max(3 * evidence, 200U) &&
           Test(make_edit())) {
    }
    return Holds();
  }

  // If nearly every variant is rejected, "any other value" would mislead.
  bool Holds() const { return !is_refuted_ && distinct_.size() > 1 && invalid_ * 10 <= tries_ * 9; }

 private:
  Experiments& experiments_;
  absl::flat_hash_set<uint64_t> distinct_;
  uint32_t tries_ = 0;
  uint32_t invalid_ = 0;
  bool is_refuted_ = false;
};

// Random strings are short, and limits on length are common.
bool TestLongStrings(Claim& claim, const Tree& tree, NodeId id, std::string_view start) {
  return std::all_of(std::begin(kLongSizes), std::end(kLongSizes), [&](uint64_t extra) {
    std::string text(start);
    text.resize(std::min<uint64_t>(tree[id].hi, start.size() + extra), 'a');
    return claim.Test(Edit(tree).SetText(id, text));
  });
}

bool TestSpecialValues(Claim& claim, const Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  for (const std::string& text : experiments.rivals().Texts(id)) {
    if (!claim.Test(Edit(tree).SetText(id, text))) return false;
  }
  if (node.kind == Kind::kString && !TestLongStrings(claim, tree, id, "")) return false;
  if (!node.IsValue() || node.kind == Kind::kString) {
    return claim.Test(Edit(tree).Refill(id, Fill::kSimplest));
  }
  std::vector<uint64_t> values = NotableValues(node);
  for (const uint64_t rival : experiments.rivals().Numbers(id)) values.push_back(rival);
  return std::all_of(values.begin(), values.end(),
                     [&](uint64_t value) { return claim.Test(Edit(tree).Set(id, value)); });
}

// A failure that needs two values to differ passes for just one value of each.
bool TestBorrowedValues(Claim& claim, const Tree& tree, NodeId id) {
  size_t count = 0;
  for (NodeId other = 0; other < tree.size() && count < kMaxBorrowedValues; ++other) {
    const bool fits =
        tree[id].IsSpan() ? SameType(tree[id], tree[other]) : tree[id].kind == tree[other].kind;
    if (!fits || tree.Contains(id, other) || tree.Contains(other, id)) continue;
    ++count;
    if (!claim.Test(Edit(tree).Replace(id, other))) return false;
  }
  return true;
}

bool IsTailFree(Experiments& experiments, NodeId id, FreeTail tail) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  Random& random = experiments.random();
  Claim claim(experiments);
  const std::string_view kept = tree.TextOf(id).substr(0, tail.start);
  for (const std::string& rival : experiments.rivals().Texts(id)) {
    const bool is_covered =
        rival.starts_with(kept) && (tail.any_size || rival.size() == node.text_size());
    if (is_covered && !claim.Test(Edit(tree).SetText(id, rival))) return false;
  }
  if (tail.any_size && !TestLongStrings(claim, tree, id, kept)) return false;
  return claim.TestMany([&] {
    std::string text(tree.TextOf(id));
    if (tail.any_size) text.resize(std::min<uint64_t>(node.hi, tail.start + random.SmallUpTo(64)));
    SampleBytes(node, std::span(text).subspan(tail.start), random);
    return Edit(tree).SetText(id, text);
  });
}

}  // namespace

bool IsFree(Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  Claim claim(experiments);
  if (experiments.IsVetoed(id) || !TestSpecialValues(claim, experiments, id) ||
      !TestBorrowedValues(claim, tree, id)) {
    return false;
  }
  if (node.IsWhole() && node.hi - node.lo <= 2 * uint64_t{experiments.evidence()}) {
    for (uint64_t offset = 0; offset <= node.hi - node.lo; ++offset) {
      if (!claim.Test(Edit(tree).Set(id, node.lo + offset))) return false;
    }
    if (node.kind == Kind::kInteger) return claim.Holds();
  }
  // A value's parts may each have a bound or special value that passes.
  for (NodeId part = id + 1; part < std::min<NodeId>(tree.After(id), id + kMaxBorrowedValues);
       ++part) {
    if (tree[part].IsValue() && !TestSpecialValues(claim, experiments, part)) return false;
  }
  return claim.TestMany([&] { return Edit(tree).Refill(id, Fill::kRandom); });
}

std::optional<FreeTail> FindFreeTail(Experiments& experiments, NodeId string) {
  const Tree& tree = experiments.tree();
  const std::string_view text = tree.TextOf(string);
  // Shrinking has already made the bytes that do not matter as simple as they can be.
  const char filler = SimplestByte(tree[string], tree.view().AlphabetOf(tree[string]));
  const auto start = static_cast<uint32_t>(text.find_last_not_of(filler) + 1);
  const auto size = static_cast<uint32_t>(text.size());
  if (start < size) {
    if (start > 0 && IsTailFree(experiments, string, {start, true})) return FreeTail{start, true};
    if (IsTailFree(experiments, string, {start, false})) return FreeTail{start, false};
  }
  if (size > 0 && IsTailFree(experiments, string, {size, true})) return FreeTail{size, true};
  return std::nullopt;
}

Together VaryTogether(Experiments& experiments, std::span<const NodeId> free_nodes) {
  if (free_nodes.size() < 2) return Together::kUntested;
  const Tree& tree = experiments.tree();
  const bool holds = Claim(experiments).TestMany([&] {
    Edit edit(tree);
    for (const NodeId id : free_nodes) edit.Refill(id, Fill::kRandom);
    return edit;
  });
  if (experiments.IsSpent()) return Together::kUntested;
  return holds ? Together::kAlwaysFails : Together::kSometimesPasses;
}

}  // namespace confute::internal

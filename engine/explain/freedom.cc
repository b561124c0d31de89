// Finds the values, and the ends of strings, that do not matter, by varying them and nothing else.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "engine/choice/floats.h"
#include "engine/choice/sampling.h"
#include "engine/choice/strings.h"
#include "engine/explain/claims.h"
#include "engine/explain/other_values.h"
#include "engine/explain/variants.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxOtherNodes = 16;
constexpr NodeId kMaxPartsTested = 16;
constexpr uint64_t kLongSizes[] = {300, 5000};
constexpr uint32_t kScales[] = {2, 8, 1, 32, 4, 100};

// Gathers the evidence for a claim that certain variants all fail.
class Claim {
 public:
  explicit Claim(Experiments& experiments) : experiments_(experiments) {
    distinct_.insert(Hash(experiments.tree().view()));
  }

  // Returns whether the claim still stands.
  bool Test(const Edit& edit) { return Test(edit.Build()); }
  bool Test(const Case& script) {
    is_refuted_ |= experiments_.IsOutOfBudget();
    return !is_refuted_ && Count(experiments_.Run(script, kScales[tries_ % std::size(kScales)]));
  }

  // The same, for the variant that ran last.
  bool Count(Effect effect) {
    ++tries_;
    if (effect == Effect::kStillFails) distinct_.insert(Hash(experiments_.last_recorded()));
    if (effect == Effect::kInvalid) ++invalid_;
    is_refuted_ = effect == Effect::kMiss;
    return !is_refuted_;
  }

  // Tests random variants until there are enough, or there seem to be no more.
  template <class MakeEdit>
  bool TestMany(MakeEdit make_edit) {
    const uint32_t wanted = experiments_.variants_per_claim();
    // Earlier variants are much alike, so at least half as many must be random ones.
    const size_t enough = std::max<size_t>(wanted, distinct_.size() + wanted / 2);
    const uint32_t most_tries = tries_ + std::max(3 * wanted, 200U);
    while (distinct_.size() <= enough && tries_ < most_tries && Test(make_edit())) {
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
  return absl::c_all_of(kLongSizes, [&](uint64_t extra) {
    std::string text(start);
    text.resize(std::min<uint64_t>(tree[id].hi, start.size() + extra), 'a');
    return claim.Test(Edit(tree).SetText(id, text));
  });
}

// Tests the bounds and other notable values, and those that the program compared the node with.
bool TestSpecialValues(Claim& claim, Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  for (const std::string& text : ComparedTexts(experiments, id)) {
    if (!claim.Test(Edit(tree).SetText(id, text))) return false;
  }
  if (node.kind == Kind::kString && !TestLongStrings(claim, tree, id, "")) return false;
  if (!node.IsValue() || node.kind == Kind::kString)
    return claim.Test(Edit(tree).Refill(id, Fill::kSimplest));
  std::vector<uint64_t> values = NotableValues(node);
  for (const uint64_t other : ComparedNumbers(experiments, id)) values.push_back(other);
  return absl::c_all_of(values,
                        [&](uint64_t value) { return claim.Test(Edit(tree).Set(id, value)); });
}

// If a failure needs two values to differ, the only one that passes is that of the other node.
bool TestValuesOfOtherNodes(Claim& claim, const Tree& tree, NodeId id) {
  size_t count = 0;
  for (NodeId other = 0; other < tree.size() && count < kMaxOtherNodes; ++other) {
    if (!CanReplace(tree[id], tree[other]) || tree.Contains(id, other) || tree.Contains(other, id))
      continue;
    ++count;
    if (!claim.Test(Edit(tree).Replace(id, other))) return false;
  }
  return true;
}

// A value that passed in another case is likelier than most to pass in this one.
bool TestValuesOfMisses(Claim& claim, const Experiments& experiments, NodeId id,
                        absl::FunctionRef<bool(CaseView miss, NodeId part)> is_covered) {
  const Tree& tree = experiments.tree();
  absl::flat_hash_set<uint64_t> tried = {Hash(tree.view(), id)};
  // The latest misses are the most similar. A new one would invalidate `view`, but ends the loop.
  for (size_t i = experiments.misses().size(); i-- > 0;) {
    const CaseView view = experiments.misses()[i];
    for (NodeId part = 0; part < view.size() && tried.size() <= experiments.variants_per_claim();
         ++part) {
      const bool fits = view[part].tag.label == tree[id].tag.label &&
                        SameType(view[part], tree[id]) && SameDomain(view[part], tree[id]);
      if (fits && is_covered(view, part) && tried.insert(Hash(view, part)).second &&
          !claim.Test(Graft(tree, id, view, part))) {
        return false;
      }
    }
  }
  return true;
}

// Tests rising, falling and equal values, which random ones seldom are.
bool TestProgressions(Claim& claim, const Tree& tree, std::span<const NodeId> nodes) {
  std::vector<NodeId> parts;
  for (const NodeId id : nodes) {
    for (NodeId part = id; part < tree.After(id); ++part) {
      if (tree[part].IsValue() && !tree[part].IsSpan()) parts.push_back(part);
    }
  }
  if (parts.size() < 2) return true;
  constexpr int kSteps[] = {1, -1, 0};
  return absl::c_all_of(kSteps, [&](int step) {
    Edit edit(tree);
    uint64_t place = step < 0 ? parts.size() - 1 : 1 - step;
    for (const NodeId part : parts) {
      const Node& node = tree[part];
      if (node.kind == Kind::kInteger) {
        edit.Set(part, node.value + place);
      } else if (node.kind == Kind::kFloat) {
        edit.Set(part, NearestFloat(node, ToDouble(node) + static_cast<double>(place)));
      } else {
        edit.SetText(part, std::string(std::min<uint64_t>(place, kLongSizes[0]), 'a'));
      }
      place += step;
    }
    return claim.Test(edit);
  });
}

// Whether `other` differs from `own` only in that tail.
bool Covers(FreeTail tail, std::string_view own, std::string_view other) {
  return other.starts_with(own.substr(0, tail.start)) &&
         (tail.any_size || other.size() == own.size());
}

bool IsTailFree(Experiments& experiments, NodeId id, FreeTail tail) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  Random& random = experiments.random();
  Claim claim(experiments);
  const std::string_view kept = tree.TextOf(id).substr(0, tail.start);
  const auto is_covered = [&](CaseView view, NodeId string) {
    return Covers(tail, tree.TextOf(id), view.TextOf(view[string]));
  };
  if (IsRefuted(experiments, id, tail)) return false;
  for (const std::string& other : ComparedTexts(experiments, id)) {
    if (Covers(tail, tree.TextOf(id), other) && !claim.Test(Edit(tree).SetText(id, other)))
      return false;
  }
  if (tail.any_size && !TestLongStrings(claim, tree, id, kept)) return false;
  const Enumeration all = EnumerateValues(experiments, id, [&](const Edit& edit) {
    const Case script = edit.Build();
    if (is_covered(script, id)) return claim.Test(script);
    experiments.Run(script);
    return true;
  });
  if (all != Enumeration::kTooLarge) return claim.Holds();
  if (!experiments.knows_a_miss() || !TestValuesOfMisses(claim, experiments, id, is_covered))
    return false;
  const SearchEnd end = SearchWithin(experiments, id, [&](Effect effect) {
    return !is_covered(experiments.last_recorded(), id) || claim.Count(effect);
  });
  if (end == SearchEnd::kStopped) return false;
  return claim.TestMany([&] {
    std::string text(tree.TextOf(id));
    if (tail.any_size) text.resize(std::min<uint64_t>(node.hi, tail.start + random.SmallUpTo(64)));
    SampleBytes(node, std::span(text).subspan(tail.start), random);
    return Edit(tree).SetText(id, text);
  });
}

}  // namespace

VariationResult TestFreedom(Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  Claim claim(experiments);
  const auto test = [&](const Edit& edit) { return claim.Test(edit); };
  if (!experiments.MissedValues(id).empty() || !TestSpecialValues(claim, experiments, id) ||
      !TestValuesOfOtherNodes(claim, tree, id) || !TestProgressions(claim, tree, {&id, 1})) {
    return VariationResult::kNone;
  }
  if (EnumerateValues(experiments, id, test) != Enumeration::kTooLarge)
    return claim.Holds() ? VariationResult::kCertain : VariationResult::kNone;

  // The whole has too many values, but each part may have few, or a special one that passes.
  for (NodeId part = id + 1; part < std::min(tree.After(id), id + kMaxPartsTested); ++part) {
    if (!tree[part].IsValue()) continue;
    if (!TestSpecialValues(claim, experiments, part) ||
        (!tree[part].IsSpan() &&
         EnumerateValues(experiments, part, test) == Enumeration::kStopped)) {
      return VariationResult::kNone;
    }
  }
  const bool holds =
      TestValuesOfMisses(claim, experiments, id, [](CaseView, NodeId) { return true; }) &&
      SearchWithin(experiments, id, [&](Effect effect) { return claim.Count(effect); }) ==
          SearchEnd::kNothingLeft &&
      claim.TestMany([&] { return Edit(tree).Refill(id, Fill::kRandom); });
  return holds ? VariationResult::kLikely : VariationResult::kNone;
}

bool IsRefuted(const Experiments& experiments, NodeId string, FreeTail tail) {
  return absl::c_any_of(experiments.MissedValues(string), [&](const MissedValue& missed) {
    return Covers(tail, experiments.tree().TextOf(string), missed.text);
  });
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
  const auto is_counterexample = [&](const Case& miss) {
    return DiffersOnlyWithin(tree, free_nodes, miss);
  };
  if (absl::c_any_of(experiments.misses(), is_counterexample)) return Together::kSometimesPasses;
  Claim claim(experiments);
  const bool holds = TestProgressions(claim, tree, free_nodes) && claim.TestMany([&] {
    Edit edit(tree);
    for (const NodeId id : free_nodes) edit.Refill(id, Fill::kRandom);
    return edit;
  });
  if (experiments.IsOutOfBudget() || !experiments.knows_a_miss()) return Together::kUntested;
  return holds ? Together::kAlwaysFails : Together::kSometimesPasses;
}

}  // namespace confute::internal

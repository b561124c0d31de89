#include "engine/explain/explainer.h"

#include <algorithm>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/explain/claims.h"
#include "engine/explain/other_values.h"
#include "engine/explain/variants.h"

namespace confute::internal {
namespace {

// More notes than this would not be read.
constexpr size_t kMaxNodesToVary = 200;
constexpr size_t kMaxEqualityTests = 24;
constexpr size_t kMaxPassingSamples = 256;
constexpr size_t kMaxBytesChanged = 64;
constexpr size_t kMaxByteMaps = 4;

class Explainer {
 public:
  Explainer(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
            std::span<const PrintedValue> values, const ExplainOptions& options)
      : shrunk_(shrunk),
        experiments_(runner, goal, shrunk, options),
        tree_(experiments_.tree()),
        printed_(tree_.size()) {
    for (const PrintedValue& value : values) {
      if (value.node < tree_.size() && value.type != kLoopType) printed_[value.node] = &value;
    }
  }

  Explanation Run() {
    FindFreeValues();
    for (const NodeId id : relevant_) FindFreeParts(id);
    FindEqualValues();
    MapStrings();
    FindSuspiciousLines();
    DropRefutedNotes();
    FindOutIfFreeTogether();
    explanation_.reached_by_every_failing = experiments_.suspects().ReachedByEveryFailing();
    explanation_.reached_by_any_passing = experiments_.suspects().ReachedByAnyPassing();
    explanation_.other_failures = experiments_.other_failures();
    return std::move(explanation_);
  }

 private:
  // Goes breadth first: the parts of a free value need no test, and a short budget is best spent on
  // the outer values.
  void FindFreeValues() {
    std::deque<NodeId> pending;
    const auto add_children = [&](NodeId id) {
      std::vector<NodeId> children = tree_.Children(id);
      if (children.size() > kMaxNodesToVary) KeepFirstOfEachRun(children);
      pending.insert(pending.end(), children.begin(), children.end());
    };
    for (add_children(kNoNode); !pending.empty(); pending.pop_front()) {
      const NodeId id = pending.front();
      if (free_.size() + relevant_.size() >= kMaxNodesToVary || experiments_.IsOutOfBudget()) break;
      const bool is_printed = printed_[id] != nullptr;
      const VariationResult freedom = is_printed && !IsOneOfSeveralForms(id)
                                          ? TestFreedom(experiments_, id)
                                          : VariationResult::kNone;
      if (freedom != VariationResult::kNone) {
        explanation_.notes[id].is_free = true;
        free_.push_back(id);
        if (freedom == VariationResult::kCertain) tried_in_full_.insert(id);
        continue;
      }
      if (is_printed) relevant_.push_back(id);
      add_children(id);
    }
    explanation_.is_complete = pending.empty() && !experiments_.IsOutOfBudget();
    absl::c_sort(free_);
    absl::c_sort(relevant_);
  }

  // A long list that has been shrunk mostly repeats its simplest element.
  void KeepFirstOfEachRun(std::vector<NodeId>& siblings) const {
    const auto are_equal = [&](NodeId a, NodeId b) {
      return Hash(tree_.view(), a) == Hash(tree_.view(), b);
    };
    siblings.erase(std::unique(siblings.begin(), siblings.end(), are_equal), siblings.end());
  }

  // A rule of a grammar and the alternative that it took are shown as one value. A note on the
  // alternative would seem to hold for all that the rule can make.
  bool IsOneOfSeveralForms(NodeId id) const {
    for (NodeId outer = tree_.Parent(id); outer != kNoNode; id = outer, outer = tree_.Parent(id)) {
      const bool has_name = printed_[id] != nullptr && !printed_[id]->name.empty();
      if (has_name || tree_[outer].extent != tree_[id].extent + 1) return false;
      if (tree_[outer].kind == Kind::kAlternative && printed_[outer] != nullptr &&
          printed_[id] != nullptr && printed_[outer]->type == printed_[id]->type) {
        return true;
      }
    }
    return false;
  }

  void FindFreeParts(NodeId id) {
    const Kind kind = tree_[id].kind;
    if (tree_[id].IsSentence()) {
      if (auto pattern = PatternOfFeatures(experiments_, id))
        explanation_.patterns.emplace(id, *std::move(pattern));
    } else if (kind == Kind::kString) {
      if (const auto tail = FindFreeTail(experiments_, id)) explanation_.notes[id].free_tail = tail;
    } else if (kind == Kind::kInteger || kind == Kind::kFloat) {
      if (const auto range = FindFailingRange(experiments_, id))
        explanation_.notes[id].failing_range = range;
    }
  }

  bool IsWithinANote(NodeId id) const {
    return id != kNoNode && (explanation_.notes.contains(id) || IsWithinANote(tree_.Parent(id)));
  }

  // The later nodes without a note that equal this one, and do not overlap.
  std::vector<NodeId> FindEquals(NodeId id) const {
    std::vector<NodeId> equals;
    for (const NodeId other : relevant_) {
      const NodeId last = equals.empty() ? id : equals.back();
      if (other >= tree_.After(last) && CanReplace(tree_[id], tree_[other]) &&
          !explanation_.notes.contains(other) &&
          Hash(tree_.view(), other) == Hash(tree_.view(), id)) {
        equals.push_back(other);
      }
    }
    return equals;
  }

  void FindEqualValues() {
    size_t tests = 0;
    const auto test = [&](const std::vector<NodeId>& group) {
      if (++tests > kMaxEqualityTests || !MustBeEqual(experiments_, group)) return false;
      for (const NodeId member : group)
        explanation_.notes[member].must_equal = group[member == group.front() ? 1 : 0];
      return true;
    };
    for (const NodeId id : relevant_) {
      if (IsWithinANote(id)) continue;
      std::vector<NodeId> equals = FindEquals(id);
      // Try pairs first, since many values of a shrunk case are equal only by being simplest.
      const auto test_pair = [&](NodeId other) { return test({id, other}); };
      if (absl::c_any_of(equals, test_pair) || equals.size() < 2) continue;
      equals.insert(equals.begin(), id);
      test(equals);
    }
  }

  void MapStrings() {
    for (const NodeId id : relevant_) {
      if (tree_[id].kind != Kind::kString || tree_[id].IsSentence() ||
          explanation_.byte_maps.size() == kMaxByteMaps)
        continue;
      if (std::optional<ByteMap> map = ByteMapOfFeatures(experiments_, id))
        explanation_.byte_maps.emplace(id, *std::move(map));
    }
  }

  // A line is suspicious if no passing run reached it. So try harder to make passing runs that do,
  // for as long as some line is left.
  void FindSuspiciousLines() {
    const auto find_lines = [&] {
      explanation_.suspicious_lines = experiments_.suspects().Lines(shrunk_.failure.location);
      explanation_.suspicious_runs = experiments_.suspects().runs();
      return !explanation_.suspicious_lines.empty();
    };
    if (experiments_.edges().empty()) return;
    const auto misses = std::span(shrunk_.near_misses)
                            .last(std::min(shrunk_.near_misses.size(), kMaxPassingSamples));
    for (const Case& miss : misses) {
      if (!experiments_.IsOutOfBudget()) experiments_.Run(miss);
    }
    if (!find_lines() && explanation_.suspicious_runs.passing > 0) return;
    RunNearestCases();
    if (!find_lines()) return;
    SearchWithin(experiments_, kNoNode, [](Effect) { return true; });
    find_lines();
  }

  // Runs the cases that differ in one element, one number, one byte, or one end of a string.
  void RunNearestCases() {
    uint32_t runs_left = experiments_.max_enumerated();
    const auto run = [&](const Edit& edit) {
      if (runs_left == 0 || experiments_.IsOutOfBudget()) return;
      --runs_left;
      experiments_.Run(edit);
    };
    for (NodeId id = 0; id < tree_.size() && runs_left > 0; ++id) {
      if (tree_[id].kind == Kind::kElement) run(Edit(tree_).Erase(id));
      if (tree_[id].kind == Kind::kInteger) run(Edit(tree_).Refill(id, Fill::kSimplest));
      if (tree_[id].kind != Kind::kString) continue;
      const std::string_view text = tree_.TextOf(id);
      for (size_t at = 0; at < std::min(text.size(), kMaxBytesChanged); ++at) {
        run(Edit(tree_).SetText(id, std::string(text).erase(at, 1)));
        run(Edit(tree_).SetText(id, std::string(text).replace(at, 1, "a")));
        run(Edit(tree_).SetText(id, text.substr(0, at)));
        run(Edit(tree_).SetText(id, text.substr(at + 1)));
      }
    }
  }

  // A run that was made for one note may refute another.
  void DropRefutedNotes() {
    std::erase_if(explanation_.notes,
                  [&](const auto& entry) { return IsNoteRefuted(entry.first, entry.second); });
    std::erase_if(explanation_.notes, [&](const auto& entry) {
      const NodeId other = entry.second.must_equal;
      return other != kNoNode && !explanation_.notes.contains(other);
    });
    std::erase_if(free_, [&](NodeId id) { return !explanation_.notes.contains(id); });
  }

  // If a value matters, calling each of its parts free would contradict that, unless they are free
  // together and it is the value's shape that matters.
  void FindOutIfFreeTogether() {
    explanation_.together = VaryTogether(experiments_, free_);
    if (explanation_.together == Together::kAlwaysFails) return;
    const size_t count = free_.size();
    for (const NodeId id : relevant_) {
      const auto first = absl::c_upper_bound(free_, id);
      const auto last = std::lower_bound(first, free_.end(), tree_.After(id));
      if (last - first < 2 || !HasOnlyFreeParts(id) ||
          VaryTogether(experiments_, {first, last}) == Together::kAlwaysFails ||
          experiments_.IsOutOfBudget()) {
        continue;
      }
      std::for_each(first, last, [&](NodeId part) { explanation_.notes.erase(part); });
      free_.erase(first, last);
    }
    if (free_.size() < count) explanation_.together = VaryTogether(experiments_, free_);
  }

  bool HasOnlyFreeParts(NodeId id) const {
    for (NodeId part = id + 1; part < tree_.After(id);) {
      const bool is_free = absl::c_binary_search(free_, part);
      const Node& node = tree_[part];
      if (!is_free && node.IsValue() && !node.IsSpan() && node.lo != node.hi) return false;
      part = is_free ? tree_.After(part) : part + 1;
    }
    return true;
  }

  bool MattersFrom(NodeId string, uint32_t start) const {
    const auto map = explanation_.byte_maps.find(string);
    return map != explanation_.byte_maps.end() &&
           absl::c_any_of(map->second.spans, [&](const MarkedSpan& marked) {
             return marked.span.end > start && marked.role != ByteRole::kFree &&
                    marked.role != ByteRole::kUntested;
           });
  }

  bool IsNoteRefuted(NodeId id, const Note& note) {
    if (note.failing_range) return IsRefuted(experiments_, id, *note.failing_range);
    if (note.free_tail)
      return IsRefuted(experiments_, id, *note.free_tail) || MattersFrom(id, note.free_tail->start);
    if (note.must_equal != kNoNode) return experiments_.FailsWhenChanged(id);
    // If no miss is known at all, misses are hard to find, and a search without one proves little.
    return !experiments_.MissedValues(id).empty() ||
           (!experiments_.knows_a_miss() && !tried_in_full_.contains(id));
  }

  const ShrunkFailure& shrunk_;
  Experiments experiments_;
  const Tree& tree_;
  std::vector<const PrintedValue*> printed_;
  std::set<NodeId> tried_in_full_;
  std::vector<NodeId> free_;
  std::vector<NodeId> relevant_;  // The printed values that are not free.
  Explanation explanation_;
};

}  // namespace

Explanation Explain(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
                    std::span<const PrintedValue> values, const ExplainOptions& options) {
  return Explainer(runner, goal, shrunk, values, options).Run();
}

}  // namespace confute::internal

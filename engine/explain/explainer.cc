#include "engine/explain/explainer.h"

#include <algorithm>
#include <deque>
#include <set>

#include "engine/explain/equalities.h"
#include "engine/explain/freedom.h"
#include "engine/explain/ranges.h"

namespace confute::internal {
namespace {

// More notes than this would not be read.
constexpr size_t kMaxNodesToVary = 200;
constexpr size_t kMaxEqualityTests = 24;
constexpr size_t kMaxPassingSamples = 48;

class Explainer {
 public:
  Explainer(ForkedRunner& runner, const Shrunk& shrunk, std::span<const PrintedValue> values,
            const ExplainOptions& options)
      : shrunk_(shrunk),
        experiments_(runner, shrunk, options),
        tree_(experiments_.tree()),
        is_printed_(tree_.size()) {
    for (const PrintedValue& value : values) {
      if (value.node < tree_.size() && value.type != kLoopType) is_printed_[value.node] = true;
    }
    for (const Case& miss : shrunk.near_misses) experiments_.LearnFromMiss(miss);
  }

  Explanation Run() {
    FindFreeValues();
    explanation_.together = VaryTogether(experiments_, free_);
    for (const NodeId id : relevant_) Characterize(id);
    FindEqualValues();
    FindSuspiciousLines();
    explanation_.other_failures = experiments_.other_failures();
    return std::move(explanation_);
  }

 private:
  // Outermost first: nothing within a free value needs a look, and a short budget is best spent
  // there.
  void FindFreeValues() {
    std::deque<NodeId> pending;
    const auto add_children = [&](NodeId id) {
      for (const NodeId child : tree_.Children(id)) pending.push_back(child);
    };
    for (add_children(kNoNode); !pending.empty(); pending.pop_front()) {
      const NodeId id = pending.front();
      if (free_.size() + relevant_.size() >= kMaxNodesToVary || experiments_.IsSpent()) break;
      if (is_printed_[id] && IsFree(experiments_, id)) {
        explanation_.notes[id].is_free = true;
        free_.push_back(id);
        continue;
      }
      if (is_printed_[id]) relevant_.push_back(id);
      add_children(id);
    }
    explanation_.is_complete = pending.empty() && !experiments_.IsSpent();
    std::sort(relevant_.begin(), relevant_.end());
  }

  void Characterize(NodeId id) {
    const Kind kind = tree_[id].kind;
    if (kind == Kind::kString) {
      if (const auto tail = FindFreeTail(experiments_, id)) explanation_.notes[id].free_tail = tail;
    } else if (kind == Kind::kInteger || kind == Kind::kFloat) {
      if (const auto range = FindFailingRange(experiments_, id))
        explanation_.notes[id].failing_range = range;
    }
  }

  bool IsUnexplained(NodeId id) const {
    for (; id != kNoNode; id = tree_.Parent(id)) {
      if (is_paired_.contains(id)) return false;
    }
    return true;
  }

  // The later nodes that could be bound to equal this one.
  std::vector<NodeId> FindEquals(NodeId id) const {
    std::vector<NodeId> equals;
    for (const NodeId other : relevant_) {
      const bool is_alike = tree_[id].IsSpan() ? SameType(tree_[id], tree_[other])
                                               : tree_[id].kind == tree_[other].kind;
      const NodeId last = equals.empty() ? id : equals.back();
      if (other >= tree_.After(last) && is_alike && !explanation_.notes.contains(other) &&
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
      for (const NodeId member : group) {
        is_paired_.insert(member);
        explanation_.notes[member].must_equal = group[member == group.front() ? 1 : 0];
      }
      return true;
    };
    for (const NodeId id : relevant_) {
      if (explanation_.notes.contains(id) || !IsUnexplained(id)) continue;
      std::vector<NodeId> equals = FindEquals(id);
      // Pairs first: in a shrunk case many values are equal only because all are simplest.
      const bool has_pair = std::any_of(equals.begin(), equals.end(), [&](NodeId other) {
        return test({id, other});
      });
      if (has_pair || equals.size() < 2) continue;
      equals.insert(equals.begin(), id);
      test(equals);
    }
  }

  void FindSuspiciousLines() {
    // The more that passing runs have reached, the more it means that they never reached a line.
    const auto misses = std::span(shrunk_.near_misses)
                            .last(std::min(shrunk_.near_misses.size(), kMaxPassingSamples));
    for (const Case& miss : misses) {
      if (!experiments_.IsSpent()) experiments_.Run(miss);
    }
    explanation_.suspicious_lines = experiments_.suspects().Lines(shrunk_.probe.failure.location);
    explanation_.reached_by_every_failing = experiments_.suspects().InEveryFailing();
    explanation_.reached_by_any_passing = experiments_.suspects().InAnyPassing();
  }

  const Shrunk& shrunk_;
  Experiments experiments_;
  const Tree& tree_;
  std::vector<bool> is_printed_;
  std::vector<NodeId> free_;
  std::vector<NodeId> relevant_;
  std::set<NodeId> is_paired_;
  Explanation explanation_;
};

}  // namespace

Explanation Explain(ForkedRunner& runner, const Shrunk& shrunk,
                    std::span<const PrintedValue> values, const ExplainOptions& options) {
  return Explainer(runner, shrunk, values, options).Run();
}

}  // namespace confute::internal

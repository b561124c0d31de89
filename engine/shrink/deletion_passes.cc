// Passes that take items out of a case.

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "engine/choice/integers.h"
#include "engine/shrink/columns.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSiblingsAtOnce = 5;
constexpr size_t kMaxIndexDomains = 3;

// Deletes items [begin, end), and lowers their counter to match if `with_counter`.
std::optional<Edit> EraseItems(const Tree& tree, const Sequence& sequence, size_t begin, size_t end,
                               bool with_counter) {
  const size_t count = end - begin;
  Edit edit(tree);
  edit.Erase(sequence.bounds[begin], sequence.bounds[end]);
  if (!with_counter) {
    return sequence.size() - count >= sequence.min_size ? std::optional(edit) : std::nullopt;
  }
  if (sequence.counter == kNoNode || Magnitude(tree[sequence.counter]) < count) return std::nullopt;
  return edit.Set(sequence.counter, tree[sequence.counter].value - count);
}

// Steps backwards through the sequences of a span, and finds them again after each gain.
class LiveSequence {
 public:
  LiveSequence(const ShrinkState& state, NodeId parent)
      : state_(state), parent_(parent), sequences_(FindSequences(state.best(), parent)) {}

  bool Next() { return index_-- > 0 && !state_.IsOutOfTime(); }

  // It is empty if a gain has removed the sequence.
  const Sequence& Get() {
    if (std::exchange(gains_, state_.gains()) != state_.gains()) {
      sequences_ = FindSequences(state_.best(), parent_);
      sequences_.resize(index_ + 1);
    }
    return sequences_[index_];
  }
  size_t size() { return Get().size(); }

 private:
  const ShrinkState& state_;
  NodeId parent_;
  std::vector<Sequence> sequences_;
  size_t index_ = sequences_.size();
  uint64_t gains_ = state_.gains();
};

void ForEachSequence(ShrinkState& state, absl::FunctionRef<void(LiveSequence&)> visit) {
  ForEachParent(state, [&](NodeId parent) {
    for (LiveSequence sequence(state, parent); sequence.Next();) visit(sequence);
  });
}

void SweepSequence(ShrinkState& state, LiveSequence& sequence,
                   bool (*attempt)(ShrinkState&, const Sequence&, size_t begin, size_t end)) {
  SweepChunks(
      state, [&] { return sequence.size(); },
      [&](size_t begin, size_t end) {
        attempt(state, sequence.Get(), begin, end);
        return true;
      });
}

// The integers that could be positions in a sequence of `size` items, at or past `first`, grouped
// by the generator that they seem to come from.
std::vector<std::vector<NodeId>> FindIndices(const Tree& tree, size_t first, size_t size) {
  std::vector<std::vector<NodeId>> groups;
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (node.kind != Kind::kInteger || node.value < first || node.value > size) continue;
    const auto group = absl::c_find_if(groups, [&](const auto& members) {
      return SameType(tree[members.front()], node) && tree[members.front()].lo == node.lo;
    });
    if (group != groups.end()) {
      group->push_back(id);
    } else if (groups.size() < kMaxIndexDomains) {
      groups.push_back({id});
    }
  }
  return groups;
}

bool TryDeleting(ShrinkState& state, const Sequence& sequence, size_t begin, size_t end) {
  for (const bool with_counter : {true, false}) {
    const auto edit = EraseItems(state.best(), sequence, begin, end, with_counter);
    if (edit && state.Try(*edit)) return true;
  }
  return false;
}

// Deletes items, and lowers the integers that may point past them by as much.
bool TryDeletingAndShifting(ShrinkState& state, const Sequence& sequence, size_t begin,
                            size_t end) {
  const Tree& tree = state.best();
  if (end == sequence.size()) return false;
  const auto erase = EraseItems(tree, sequence, begin, end, sequence.counter != kNoNode);
  if (!erase) return false;
  const auto try_shifting = [&](const std::vector<NodeId>& indices) {
    Edit edit = *erase;
    for (const NodeId id : indices) {
      if (id != sequence.counter) edit.Set(id, tree[id].value - (end - begin));
    }
    return state.Try(edit);
  };
  for (std::vector<NodeId>& indices : FindIndices(tree, end, sequence.size())) {
    if (try_shifting(indices)) return true;
    // The items may be plain values of the same type as an index that lies outside them.
    std::erase_if(indices, [&](NodeId id) {
      return sequence.bounds.front() <= id && id < sequence.bounds.back();
    });
    if (try_shifting(indices)) return true;
  }
  return false;
}

}  // namespace

// Changes many items in each attempt, so that the passes which go item by item have little to do.
void ShrinkLongSequences(ShrinkState& state) {
  ForEachSequence(state, [&](LiveSequence& sequence) {
    const auto is_long = [&] { return sequence.size() >= kLongSequence && !state.IsOutOfTime(); };
    const auto try_whole = [&] { return TrySimplifyingAllItems(state, sequence.Get()); };
    if (!is_long()) return;
    if (try_whole()) {
      // The values did not matter, so the failure may depend only on the size.
      FindSmallest(sequence.size(), [&](uint64_t size) {
        return size < sequence.size() && TryDeleting(state, sequence.Get(), size, sequence.size());
      });
    }
    while (true) {
      SweepSequence(state, sequence, TryDeleting);
      const uint64_t gains = state.gains();
      if (is_long() && !try_whole()) SimplifyColumns(state, [&] { return sequence.Get(); });
      if (state.gains() == gains) return;
    }
  });
}

// Tries the items of long sequences that DeleteItems skipped after too many misses.
void DeleteSingleItems(ShrinkState& state) {
  ForEachSequence(state, [&](LiveSequence& sequence) {
    const auto hash = [&](size_t item) {
      const std::vector<NodeId>& bounds = sequence.Get().bounds;
      return Hash(state.best().view(), bounds[item], bounds[item + 1]);
    };
    SweepItems(
        state, [&] { return sequence.size(); },
        [&](size_t item) { return hash(item) == hash(item + 1); },
        [&](size_t item) { TryDeleting(state, sequence.Get(), item, item + 1); });
  });
}

void DeleteItems(ShrinkState& state) {
  DeleteItemsIn(state, [](const Tree& /*tree*/, NodeId /*span*/) { return true; });
}

void DeleteItemsIn(ShrinkState& state, bool (*suits)(const Tree& tree, NodeId span)) {
  ForEachParent(state, [&](NodeId parent) {
    if (!suits(state.best(), parent)) return;
    for (LiveSequence sequence(state, parent); sequence.Next();)
      SweepSequence(state, sequence, TryDeleting);
  });
}

void DeleteItemsAndShiftIndices(ShrinkState& state) {
  ForEachSequence(state, [&](LiveSequence& sequence) {
    SweepSequence(state, sequence, TryDeletingAndShifting);
  });
}

// Deletes a few adjacent draws, for loops and recursion that make no spans and whose iterations
// differ in length.
void DeleteSiblings(ShrinkState& state) {
  const Tree& tree = state.best();
  ForEachParent(state, [&](NodeId parent) {
    for (size_t count = kMaxSiblingsAtOnce; count > 0; --count) {
      if (parent != kNoNode && (parent >= tree.size() || tree[parent].kind == Kind::kList)) return;
      std::vector<NodeId> children = tree.Children(parent);
      size_t misses = 0;
      for (size_t first = 0; first + count < children.size() && !state.IsOutOfTime() &&
                             misses < MaxMissesInARow(tree);) {
        const NodeId begin = children[first];
        const NodeId end = children[first + count];
        // Only then does the generator read on as if the deleted draws had never been made.
        const bool realigns = LooksRepeated(tree[begin], tree[end]);
        if (realigns && state.Try(Edit(tree).Erase(begin, end))) {
          children = tree.Children(parent);
          misses = 0;
        } else {
          if (realigns) ++misses;
          ++first;
        }
      }
    }
  });
}

}  // namespace confute::internal

// Passes that take items out of a case.

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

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

// One of a span's sequences, which is found again after each gain.
class LiveSequence {
 public:
  LiveSequence(const ShrinkState& state, NodeId parent, size_t index, Sequence sequence)
      : state_(state), parent_(parent), index_(index), sequence_(std::move(sequence)) {}

  const Sequence& Get() {
    if (std::exchange(gains_, state_.gains()) == state_.gains()) return sequence_;
    std::vector<Sequence> sequences = FindIn(state_.best(), parent_);
    return sequence_ = index_ < sequences.size() ? std::move(sequences[index_]) : Sequence();
  }
  size_t size() { return Get().size(); }

  static std::vector<Sequence> FindIn(const Tree& tree, NodeId parent) {
    const bool is_gone = parent != kNoNode && (parent >= tree.size() || tree[parent].extent == 0);
    return is_gone ? std::vector<Sequence>() : FindSequences(tree, parent);
  }

 private:
  const ShrinkState& state_;
  NodeId parent_;
  size_t index_;
  Sequence sequence_;
  uint64_t gains_ = state_.gains();
};

void ForEachSequence(ShrinkState& state, absl::FunctionRef<void(LiveSequence&)> visit,
                     SpanFilter suits = nullptr) {
  const Tree& tree = state.best();
  ForEachParent(state, [&](NodeId parent) {
    if (suits != nullptr && !suits(tree, parent)) return;
    std::vector<Sequence> sequences = FindSequences(tree, parent);
    for (size_t index = sequences.size(); index-- > 0 && !state.IsOutOfTime();) {
      if (index >= sequences.size()) continue;
      const uint64_t gains = state.gains();
      LiveSequence sequence(state, parent, index, std::move(sequences[index]));
      visit(sequence);
      if (state.gains() != gains) sequences = LiveSequence::FindIn(tree, parent);
    }
  });
}

// Calls `attempt(sequence, begin, end)` on chunks.
template <class Attempt>
void SweepSequence(ShrinkState& state, LiveSequence& sequence, Attempt attempt) {
  SweepChunks(
      state, [&] { return sequence.size(); },
      [&](size_t begin, size_t end) {
        attempt(sequence.Get(), begin, end);
        return true;
      });
}

template <class Attempt>
void SweepSequences(ShrinkState& state, Attempt attempt, SpanFilter suits = nullptr) {
  ForEachSequence(
      state, [&](LiveSequence& sequence) { SweepSequence(state, sequence, attempt); }, suits);
}

// The integers that could be positions in a sequence of `size` items, at or past `first`, grouped
// by the generator that they seem to come from.
std::vector<std::vector<NodeId>> FindIndices(const Tree& tree, size_t first, size_t size) {
  std::vector<std::vector<NodeId>> groups;
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (node.kind != Kind::kInteger || node.value < first || node.value > size) continue;
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const auto& members) {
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

}  // namespace

// Comes before the passes that go item by item, and leaves them little to do.
void ShrinkLongSequences(ShrinkState& state) {
  ForEachSequence(state, [&](LiveSequence& sequence) {
    const auto is_long = [&] { return sequence.size() >= kLongSequence && !state.IsOutOfTime(); };
    const auto try_whole = [&] {
      return TrySimplestItems(state, sequence.Get()) || TryDistinctItems(state, sequence.Get());
    };
    if (!is_long()) return;
    if (try_whole()) {
      // The values did not matter, so the size may be all that does.
      FindSmallest(sequence.size(), [&](uint64_t size) {
        return size < sequence.size() && TryDeleting(state, sequence.Get(), size, sequence.size());
      });
    }
    while (true) {
      SweepSequence(state, sequence, std::bind_front(TryDeleting, std::ref(state)));
      const uint64_t gains = state.gains();
      if (is_long() && !try_whole()) SimplifyColumns(state, [&] { return sequence.Get(); });
      if (state.gains() == gains) return;
    }
  });
}

// Tries the items that DeleteItems passed over.
void DeleteSingleItems(ShrinkState& state) {
  ForEachSequence(state, [&](LiveSequence& sequence) {
    if (sequence.size() <= MaxMissesInARow(state.best())) return;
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

void DeleteItems(ShrinkState& state) { DeleteItemsIn(state, nullptr); }

void DeleteItemsIn(ShrinkState& state, SpanFilter suits) {
  SweepSequences(state, std::bind_front(TryDeleting, std::ref(state)), suits);
}

// Keeps every index pointing at the same item.
void DeleteItemsAndShiftIndices(ShrinkState& state) {
  const Tree& tree = state.best();
  SweepSequences(state, [&](const Sequence& sequence, size_t begin, size_t end) {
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
  });
}

// For loops and recursion that draw with no spans of their own, and whose turns differ in length.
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

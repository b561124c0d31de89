#include "engine/shrink/sweeps.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "engine/choice/size.h"

namespace confute::internal {
namespace {

constexpr size_t kNodesToSpendOnMisses = size_t{1} << 16;
constexpr size_t kBytesThatCostANode = 16;
constexpr size_t kLeastMissesInARow = 16;
constexpr size_t kPatienceForSingleItems = 128;

// A span with fewer children may be a struct. Its fields are unrelated, so none is skipped.
constexpr size_t kMaxFields = 128;
constexpr size_t kSampledExtremes = 8;

std::pair<uint64_t, Rank> Complexity(const Tree& tree, NodeId id) {
  const CaseView subtree = Subtree(tree.view(), id);
  Rank highest;
  for (const Node& node : subtree.nodes) {
    if (node.IsValue()) highest = std::max(highest, RankOf(node));
  }
  return {CountChoices(subtree), highest};
}

// The siblings from `first` on that are most likely to differ from those that missed: the first few
// that are unlike their neighbours, the most complex, the last, and some at doubling distances.
std::vector<NodeId> SampleSiblings(const Tree& tree, NodeId first) {
  std::vector<NodeId> rest = tree.Children(tree.Parent(first));
  if (!IsOfKind(tree, tree.Parent(first), Kind::kList) && rest.size() < kMaxFields) return rest;
  std::erase_if(rest, [&](NodeId id) { return id < first; });

  std::vector<NodeId> sample;
  std::vector<std::pair<std::pair<uint64_t, Rank>, NodeId>> by_complexity;
  size_t changes_left = MaxMissesInARow(tree);
  uint64_t previous = 0;
  for (size_t i = 0; i < rest.size(); ++i) {
    const uint64_t hash = Hash(tree.view(), rest[i]);
    const bool is_change = std::exchange(previous, hash) != hash && changes_left > 0;
    if (is_change) --changes_left;
    if (is_change || (i & (i - 1)) == 0 || i + kSampledExtremes >= rest.size())
      sample.push_back(rest[i]);
    by_complexity.emplace_back(Complexity(tree, rest[i]), rest[i]);
  }
  for (size_t i = 0; i < kSampledExtremes && !by_complexity.empty(); ++i) {
    const auto most = absl::c_max_element(by_complexity);
    sample.push_back(most->second);
    by_complexity.erase(most);
  }
  absl::c_sort(sample);
  return sample;
}

// Says how many places to skip after each attempt: none at first, then twice as many each time.
class Backoff {
 public:
  Backoff(const ShrinkState& state, size_t patience) : state_(state), patience_(patience) {}

  size_t AfterAttempt() {
    if (std::exchange(gains_, state_.gains()) != state_.gains()) misses_ = skipped_ = 0;
    if (++misses_ > patience_ * MaxMissesInARow(state_.best())) skipped_ = 2 * skipped_ + 1;
    return skipped_;
  }

 private:
  const ShrinkState& state_;
  size_t patience_;
  uint64_t gains_ = state_.gains();
  size_t misses_ = 0;
  size_t skipped_ = 0;
};

}  // namespace

size_t MaxMissesInARow(const Tree& tree) {
  const size_t cost = 1 + tree.size() + tree.view().text.size() / kBytesThatCostANode;
  return std::max(kLeastMissesInARow, kNodesToSpendOnMisses / cost);
}

void ForEachNode(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit) {
  struct Siblings {
    size_t misses = 0;
    std::vector<NodeId> sample;
  };
  absl::flat_hash_map<NodeId, Siblings> by_parent;  // Since the last gain.
  const Tree& tree = state.best();
  const auto is_skipped = [&](NodeId id) {
    if (tree.size() <= MaxMissesInARow(tree)) return false;
    auto& [misses, sample] = by_parent[tree.Parent(id)];
    if (++misses <= MaxMissesInARow(tree)) return false;
    if (sample.empty()) sample = SampleSiblings(tree, id);
    return !absl::c_binary_search(sample, id);
  };
  for (NodeId id = 0; id < tree.size() && !state.IsOutOfTime();) {
    if (is_skipped(id)) {
      id = tree.After(id);
      continue;
    }
    const uint64_t gains = state.gains();
    visit(id++);
    if (state.gains() != gains) by_parent.clear();
  }
}

void ForEachParent(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit) {
  visit(kNoNode);
  ForEachNode(state, [&](NodeId id) {
    if (state.best()[id].extent > 0) visit(id);
  });
}

bool SweepChunks(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                 absl::FunctionRef<bool(size_t, size_t)> attempt) {
  const uint64_t gains = state.gains();
  for (size_t chunk = size(); chunk > 0;
       chunk = chunk == 1 ? 0 : (std::min(chunk, size()) + 1) / 2) {
    Backoff backoff(state, 1);
    for (size_t end = size(); end > 0 && !state.IsOutOfTime();) {
      const size_t begin = end - std::min(end, chunk);
      const size_t skipped = attempt(begin, end) ? backoff.AfterAttempt() * chunk : 0;
      // The first chunk is never skipped.
      end = std::min(begin > skipped ? begin - skipped : std::min(begin, chunk), size());
    }
  }
  return state.gains() != gains;
}

void SweepItems(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                absl::FunctionRef<bool(size_t)> equals_next,
                absl::FunctionRef<void(size_t)> attempt) {
  if (size() <= MaxMissesInARow(state.best())) return;
  Backoff backoff(state, kPatienceForSingleItems);
  bool has_gained = false;
  for (size_t end = size(); end > 0 && !state.IsOutOfTime(); end = std::min(end, size())) {
    const size_t item = --end;
    if (!has_gained && item + 1 < size() && equals_next(item)) continue;
    const uint64_t gains = state.gains();
    attempt(item);
    has_gained = state.gains() != gains;
    end -= std::min(end, backoff.AfterAttempt());
  }
}

}  // namespace confute::internal

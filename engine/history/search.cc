// Searches depth first for a legal order, and visits each pair of (placed calls, state) only once.
#include <confute/internal/ordering.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "engine/history/key_set.h"

namespace confute::internal {
namespace {

// Large enough that a typical fuzzed program needs no allocation.
template <class T>
using SmallVector = absl::InlinedVector<T, 32>;

inline constexpr uint32_t kNoCall = UINT32_MAX;

// Sorts calls into lanes, within which their order is already known. A set of placed calls is then
// a count for each lane, however long the history is.
struct Lanes {
  // Calls that must take effect one after another. A call with no response has a lane of its own,
  // since no other call has to follow it.
  struct Lane {
    uint32_t first;
    uint32_t size;
  };
  struct Link {
    uint32_t next = kNoCall;   // The next call in its lane.
    uint32_t after = kNoCall;  // If it has no response, its thread's last call that had one.
  };

  SmallVector<Lane> lanes;
  SmallVector<Link> links;  // For each call.
};

struct Chain {
  uint32_t first;
  uint32_t last;
  uint32_t size;
};

// Returns a chain for each thread's calls that have responses. Each other call becomes a lane.
SmallVector<Chain> ChainThreads(std::span<const CallTimes> calls, Lanes& result) {
  SmallVector<uint32_t> sorted(calls.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::sort(sorted.begin(), sorted.end(), [&](uint32_t a, uint32_t b) {
    return std::tie(calls[a].thread, calls[a].start, a) <
           std::tie(calls[b].thread, calls[b].start, b);
  });
  SmallVector<Chain> chains;
  for (const uint32_t call : sorted) {
    const bool is_same_thread =
        !chains.empty() && calls[chains.back().last].thread == calls[call].thread;
    if (calls[call].end == kNoResponse) {
      if (is_same_thread) result.links[call].after = chains.back().last;
      result.lanes.push_back({call, 1});
    } else if (is_same_thread) {
      result.links[chains.back().last].next = call;
      chains.back().last = call;
      ++chains.back().size;
    } else {
      chains.push_back({call, call, 1});
    }
  }
  return chains;
}

// Lets a thread take over the lane of one that has ended, so that a history of many short-lived
// threads has only as many lanes as ran at once.
void JoinChains(std::span<const CallTimes> calls, SmallVector<Chain>& chains, Lanes& result) {
  std::sort(chains.begin(), chains.end(), [&](const Chain& a, const Chain& b) {
    return std::tie(calls[a.first].start, a.first) < std::tie(calls[b.first].start, b.first);
  });
  Chain* kept_end = chains.begin();
  for (const Chain& chain : chains) {
    Chain* ended = std::find_if(chains.begin(), kept_end, [&](const Chain& kept) {
      return calls[kept.last].end < calls[chain.first].start;
    });
    if (ended == kept_end) {
      *kept_end++ = chain;
    } else {
      result.links[ended->last].next = chain.first;
      *ended = {ended->first, chain.last, ended->size + chain.size};
    }
  }
  chains.erase(kept_end, chains.end());
}

Lanes SortIntoLanes(std::span<const CallTimes> calls, Consistency consistency) {
  Lanes result;
  result.links.resize(calls.size());
  SmallVector<Chain> chains = ChainThreads(calls, result);
  if (consistency == Consistency::kLinearizable) JoinChains(calls, chains, result);
  for (const Chain& chain : chains) result.lanes.push_back({chain.first, chain.size});
  return result;
}

// Which calls are placed, and the state after them, packed into one key for a KeySet.
class Position {
 public:
  explicit Position(const Lanes& lanes) : links_(lanes.links), is_placed_(links_.size(), false) {
    uint32_t bit = kStateBits + 1;
    for (const auto [first, size] : lanes.lanes) {
      const auto bits = static_cast<uint32_t>(std::bit_width(size));
      if (bit % 64 + bits > 64) bit += 64 - bit % 64;
      cursors_.push_back({.head = first, .count_bit = bit});
      bit += bits;
    }
    key_.resize((bit + 63) / 64);
    key_[0] = uint64_t{1} << kStateBits;  // So that it is never 0.
  }

  KeySet::Key key() const { return {key_.data(), key_.size()}; }
  uint32_t LaneCount() const { return static_cast<uint32_t>(cursors_.size()); }
  // The lane's first call that is not placed, or kNoCall.
  uint32_t Head(uint32_t lane) const { return cursors_[lane].head; }
  bool WaitsForItsThread(uint32_t call) const {
    return links_[call].after != kNoCall && !is_placed_[links_[call].after];
  }

  StateId state() const { return static_cast<StateId>(key_[0]); }
  void SetState(StateId state) { key_[0] = key_[0] >> kStateBits << kStateBits | state; }

  void Advance(uint32_t lane) {
    auto& [head, count_bit] = cursors_[lane];
    is_placed_[head] = true;
    head = links_[head].next;
    key_[count_bit / 64] += uint64_t{1} << count_bit % 64;
  }

  void Retreat(uint32_t lane, uint32_t call) {
    auto& [head, count_bit] = cursors_[lane];
    is_placed_[call] = false;
    head = call;
    key_[count_bit / 64] -= uint64_t{1} << count_bit % 64;
  }

 private:
  static constexpr uint32_t kStateBits = 8 * sizeof(StateId);

  struct Cursor {
    uint32_t head;
    uint32_t count_bit;  // Where the key counts the lane's placed calls.
  };

  const SmallVector<Lanes::Link>& links_;
  SmallVector<bool> is_placed_;
  SmallVector<Cursor> cursors_;
  SmallVector<uint64_t> key_;
};

// The search with repeats may take this share of the steps.
constexpr uint64_t kShareForRepeats = 16;
// It is tried once the exact one has taken this many steps for each call.
constexpr uint64_t kStepsBeforeRepeats = 1000;

class OrderSearch {
 public:
  // With `repeats_open_calls`, a call with no response may take effect any number of times.
  OrderSearch(std::span<const CallTimes> calls, Specification& specification,
              const OrderingOptions& options, bool repeats_open_calls)
      : calls_(calls),
        specification_(specification),
        options_(options),
        lanes_(SortIntoLanes(calls, options.consistency)),
        position_(lanes_),
        seen_(position_.key().size()) {
    for (const CallTimes& call : calls) unplaced_ += call.end != kNoResponse;
    fewest_unplaced_ = unplaced_;
    result_.calls.reserve(calls.size());
    result_.repeats_open_calls = repeats_open_calls;
    ListMoves();
  }

  // Goes on from where it stopped, until it has taken this many steps in all.
  Ordering::Outcome Run(uint64_t max_steps) { return result_.outcome = Explore(max_steps); }
  Ordering& result() { return result_; }
  size_t fewest_unplaced() const { return fewest_unplaced_; }

 private:
  // Places a lane's head after the first `depth` calls of the path. A move starts with no state.
  // When it is popped, the model is asked, and a move is pushed for each state that the call can
  // lead to.
  struct Move {
    uint32_t depth;
    uint32_t lane;
    StateId state = 0;
    bool has_state = false;
  };

  struct Placement {
    uint32_t lane;
    uint32_t call;
    StateId state_before;
  };

  Ordering::Outcome Explore(uint64_t max_steps) {
    while (unplaced_ != 0) {
      if (moves_.empty()) return Ordering::Outcome::kNone;
      const Move move = moves_.back();
      if (!move.has_state && IsOverLimit(max_steps)) return Ordering::Outcome::kUnknown;
      moves_.pop_back();
      while (path_.size() > move.depth) Unplace();
      move.has_state ? Place(move) : AskModel(move);
    }
    return Ordering::Outcome::kFound;
  }

  bool IsOverLimit(uint64_t max_steps) const {
    const size_t bytes =
        seen_.PeakBytes() + moves_.capacity() * sizeof(Move) + specification_.StateBytes();
    return result_.steps >= max_steps || bytes > options_.max_bytes;
  }

  // Returns the earliest end of any unplaced call. No call that began after it can come next.
  uint64_t Deadline() const {
    uint64_t deadline = kNoResponse;
    if (options_.consistency != Consistency::kLinearizable) return deadline;
    for (uint32_t lane = 0; lane < position_.LaneCount(); ++lane) {
      const uint32_t call = position_.Head(lane);
      if (call != kNoCall) deadline = std::min(deadline, calls_[call].end);
    }
    return deadline;
  }

  void ListMoves() {
    const uint64_t deadline = Deadline();
    const size_t first = moves_.size();
    for (uint32_t lane = 0; lane < position_.LaneCount(); ++lane) {
      const uint32_t call = position_.Head(lane);
      if (call == kNoCall || calls_[call].start > deadline) continue;
      if (position_.WaitsForItsThread(call)) continue;
      moves_.push_back({.depth = static_cast<uint32_t>(path_.size()), .lane = lane});
    }
    // The call that ended first is tried first, and those with no response last.
    std::sort(moves_.begin() + first, moves_.end(), [&](const Move& a, const Move& b) {
      const uint32_t call_a = position_.Head(a.lane);
      const uint32_t call_b = position_.Head(b.lane);
      return std::tie(calls_[call_a].end, call_a) > std::tie(calls_[call_b].end, call_b);
    });
  }

  void AskModel(const Move& move) {
    const uint32_t call = position_.Head(move.lane);
    ++result_.steps;
    next_states_.clear();
    specification_.Step(position_.state(), call, next_states_);
    // Reversed, because the stack gives back the last one first.
    std::reverse(next_states_.begin(), next_states_.end());
    for (const StateId state : next_states_) {
      // A call with no response may be left out, so placing it is useless if the state stays the
      // same.
      if (calls_[call].end == kNoResponse && state == position_.state()) continue;
      moves_.push_back({move.depth, move.lane, state, true});
    }
  }

  bool Repeats(uint32_t call) const {
    return result_.repeats_open_calls && calls_[call].end == kNoResponse;
  }

  void Place(const Move& move) {
    const uint32_t call = position_.Head(move.lane);
    path_.push_back({move.lane, call, position_.state()});
    if (!Repeats(call)) position_.Advance(move.lane);
    position_.SetState(move.state);
    unplaced_ -= calls_[call].end != kNoResponse;
    if (!seen_.Insert(position_.key())) return;
    if (unplaced_ < fewest_unplaced_) KeepPath();
    ListMoves();
  }

  void Unplace() {
    const auto [lane, call, state_before] = path_.back();
    path_.pop_back();
    if (!Repeats(call)) position_.Retreat(lane, call);
    position_.SetState(state_before);
    unplaced_ += calls_[call].end != kNoResponse;
    kept_depth_ = std::min(kept_depth_, path_.size());
  }

  // Copies only what has changed, or a long history would take quadratic time.
  void KeepPath() {
    result_.calls.resize(kept_depth_);
    while (kept_depth_ < path_.size()) result_.calls.push_back(path_[kept_depth_++].call);
    result_.state = position_.state();
    fewest_unplaced_ = unplaced_;
  }

  std::span<const CallTimes> calls_;
  Specification& specification_;
  const OrderingOptions& options_;
  const Lanes lanes_;
  Position position_;
  KeySet seen_;
  SmallVector<Move> moves_;
  SmallVector<Placement> path_;
  std::vector<StateId> next_states_;
  size_t unplaced_ = 0;  // Calls that have a response and no place yet.
  size_t fewest_unplaced_ = 0;
  size_t kept_depth_ = 0;  // How far the path agrees with the result.
  Ordering result_;
};

}  // namespace

Ordering FindOrder(std::span<const CallTimes> calls, Specification& specification,
                   const OrderingOptions& options) {
  using Outcome = Ordering::Outcome;
  OrderSearch exact(calls, specification, options, /*repeats_open_calls=*/false);
  const uint64_t share = options.max_steps / kShareForRepeats;
  uint64_t other_steps = 0;
  // Each call with no response doubles the positions, unless we forget which have been placed. That
  // allows more orders, so if even then none fits, there is none.
  if (exact.Run(std::min(share, kStepsBeforeRepeats * calls.size())) == Outcome::kUnknown &&
      std::any_of(calls.begin(), calls.end(), [](auto& call) { return call.end == kNoResponse; })) {
    OrderSearch loose(calls, specification, options, /*repeats_open_calls=*/true);
    if (loose.Run(share) == Outcome::kNone) {
      const uint64_t steps = exact.result().steps + loose.result().steps;
      Ordering& longest =
          (exact.fewest_unplaced() == loose.fewest_unplaced() ? exact : loose).result();
      longest.outcome = Outcome::kNone;
      longest.steps = steps;
      return std::move(longest);
    }
    other_steps = loose.result().steps;
  }
  exact.Run(options.max_steps - other_steps);
  exact.result().steps += other_steps;
  return std::move(exact.result());
}

}  // namespace confute::internal

#include "engine/history/lanes.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace confute::internal {
namespace {

struct Chain {
  uint32_t first;
  uint32_t last;
  uint32_t size;
};

// A chain for each thread's calls that have responses. The others go straight to `result`.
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

}  // namespace

Lanes SortIntoLanes(std::span<const CallTimes> calls, Consistency consistency) {
  Lanes result;
  result.links.resize(calls.size());
  SmallVector<Chain> chains = ChainThreads(calls, result);
  if (consistency == Consistency::kLinearizable) JoinChains(calls, chains, result);
  for (const Chain& chain : chains) result.lanes.push_back({chain.first, chain.size});
  return result;
}

}  // namespace confute::internal

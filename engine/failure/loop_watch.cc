#include "engine/failure/loop_watch.h"

#include <sys/uio.h>

#include <algorithm>
#include <utility>

#include "engine/observe/coverage.h"

namespace confute::internal {
namespace {

// The innermost function that holds all these edges, which differ where calls were inlined.
std::string SharedFunction(const EdgeSet& edges) {
  const std::vector<Frame>& first = Symbolize(EdgeAddress(edges.front()));
  auto shared_end = first.rend();
  for (const uint32_t edge : edges) {
    const std::vector<Frame>& frames = Symbolize(EdgeAddress(edge));
    shared_end =
        std::mismatch(first.rbegin(), shared_end, frames.rbegin(), frames.rend(),
                      [](const Frame& a, const Frame& b) { return a.function == b.function; })
            .first;
  }
  const auto own = std::find_if(shared_end.base(), first.end(), IsUserFrame);
  return own == first.end() ? "" : own->function;
}

}  // namespace

void LoopWatch::Sample(pid_t process) {
  std::vector<uint8_t> now(EdgeCounters().size());
  const iovec here = {now.data(), now.size()};
  const iovec there = {EdgeCounters().data(), now.size()};
  if (process_vm_readv(process, &here, 1, &there, 1, 0) != std::ssize(now)) return;
  for (size_t edge = 0; edge < counters_.size(); ++edge) counters_[edge] ^= now[edge];
  moving_ = Union(moving_, ReachedEdges(std::exchange(counters_, std::move(now))));
}

std::string LoopWatch::FunctionOfLoop(const RawStack& stack) const {
  const std::vector<Frame> frames = UserFrames(stack);
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    const EdgeSet edges = EdgesOfFunctionAt(frame->address);
    const EdgeSet moving = Intersection(edges, moving_);
    if (moving.empty()) continue;
    // A function that is entered again and again is called from a loop that has no counter.
    if (moving.front() == edges.front()) return frame == frames.rbegin() ? "" : frame[-1].function;
    return SharedFunction(moving);
  }
  // Code with no counters may be stopped anywhere in its own loop, so its caller is named instead.
  const auto innermost = std::find_if(frames.begin(), frames.end(), [](const Frame& frame) {
    return !EdgesOfFunctionAt(frame.address).empty();
  });
  return innermost == frames.end() || counters_.empty() ? "" : innermost->function;
}

}  // namespace confute::internal

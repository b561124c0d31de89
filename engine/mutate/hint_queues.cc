#include "engine/mutate/hint_queues.h"

namespace confute::internal {
namespace {

constexpr size_t kFewComparisons = 24;
constexpr uint64_t kLongSizeHint = 1024;

}  // namespace

void HintQueues::Open(const CaseCache& cache, CaseCache::Position position, uint32_t depth,
                      Random& random) {
  const std::optional<CaseView> view = cache.At(position);
  if (!view) return;
  HintQueue& queue = SlotOf(position);
  queue.position = position;
  queue.follow_up = CaseCache::kNowhere;
  queue.depth = depth;
  queue.ignores_growth_limit = counts_.is_lenient || comparison_log.site_count() <= kFewComparisons;
  queue.hints.Clear();
  // The most reliable hints are pushed last, so that they are tried first.
  const HintContext context = {*view, counts_, random, queue.hints};
  queue.solver.Plan(comparison_log, context);
  MatchIntegers(comparison_log, context);
  MatchTexts(comparison_log, context);
}

HintQueue* HintQueues::Find(CaseCache::Position position) {
  HintQueue& queue = SlotOf(position);
  return position != CaseCache::kNowhere && queue.position == position ? &queue : nullptr;
}

HintQueue* HintQueues::FindNext(CaseCache::Position position) {
  HintQueue* const queue = Find(position);
  if (queue == nullptr) return nullptr;
  // A follow-up of a long case is slow to work through, so first try the other sizes suggested
  // here.
  if (!queue->hints.empty() && queue->hints.top().action == Hint::Action::kResize &&
      queue->hints.top().value > kLongSizeHint) {
    return queue;
  }
  // A follow-up is newer than its parent, so this ends.
  if (HintQueue* const deeper = FindNext(queue->follow_up)) return deeper;
  queue->follow_up = CaseCache::kNowhere;
  return queue->hints.empty() ? nullptr : queue;
}

void HintQueues::ObserveProbe(const CaseCache& cache, HintQueue& queue, const Hint& probe,
                              Random& random) {
  if (const std::optional<CaseView> view = cache.At(queue.position)) {
    queue.solver.Observe(probe, comparison_log, {*view, counts_, random, queue.hints});
  }
}

}  // namespace confute::internal

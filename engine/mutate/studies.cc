#include "engine/mutate/studies.h"

namespace confute::internal {
namespace {

constexpr size_t kFewComparisons = 24;
constexpr uint64_t kLongSizeHint = 1024;

}  // namespace

void Studies::Open(const CaseCache& cache, CaseCache::Position position, uint32_t depth,
                   Random& random) {
  const std::optional<CaseView> view = cache.At(position);
  if (!view) return;
  Study& study = SlotOf(position);
  study.position = position;
  study.follow_up = CaseCache::kNowhere;
  study.depth = depth;
  study.may_overgrow = novelty_.is_lenient || comparison_log.site_count() <= kFewComparisons;
  study.hints.Clear();
  // The surest hints go on last, to be tried first.
  const Matching matching = {*view, novelty_, random, study.hints};
  study.slopes.Plan(comparison_log, matching);
  MatchIntegers(comparison_log, matching);
  MatchTexts(comparison_log, matching);
}

Study* Studies::Find(CaseCache::Position position) {
  Study& study = SlotOf(position);
  return position != CaseCache::kNowhere && study.position == position ? &study : nullptr;
}

Study* Studies::FindWork(CaseCache::Position position) {
  Study* const study = Find(position);
  if (study == nullptr) return nullptr;
  // The hints of a long case are slow to try, so its neighbours in size come before them.
  if (!study->hints.empty() && study->hints.top().action == Hint::Action::kResize &&
      study->hints.top().value > kLongSizeHint) {
    return study;
  }
  // A follow-up is newer than its parent, so this ends.
  if (Study* const deeper = FindWork(study->follow_up)) return deeper;
  study->follow_up = CaseCache::kNowhere;
  return study->hints.empty() ? nullptr : study;
}

void Studies::ObserveProbe(const CaseCache& cache, Study& study, const Hint& probe,
                           Random& random) {
  if (const std::optional<CaseView> view = cache.At(study.position)) {
    study.slopes.Observe(probe, comparison_log, {*view, novelty_, random, study.hints});
  }
}

}  // namespace confute::internal

#include "engine/stress/search.h"

#include <map>
#include <mutex>

#include "engine/process/interrupt.h"
#include "engine/run/random_cases.h"
#include "engine/support/format.h"
#include "engine/support/job_pool.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxRejectionsInARow = 10'000;
constexpr std::chrono::milliseconds kProgressInterval(200);

class FailureSearch {
 public:
  FailureSearch(const SearchPlan& plan, Progress& progress)
      : plan_(plan), progress_(progress), next_index_(plan.first_index) {}

  SearchResult Run(std::deque<StressRunner>& runners) {
    do {
      slow_tests_.clear();
      RunJobPool(runners.size(), [&](size_t job) { return TryNextTest(runners[job]); });
      RetrySlowTests(runners.front());
    } while (!slow_tests_.empty());
    return std::move(result_);
  }

 private:
  // Slow tests run again alone, since the other jobs may have slowed them down.
  void RetrySlowTests(StressRunner& runner) {
    for (const auto& [index, script] : slow_tests_) {
      if (index > failing_index_) return;
      if (IsInterrupted()) {
        result_.has_unconfirmed_slow_test = true;
        return;
      }
      CountResult(index, runner.TryAgain(script), /*was_slow=*/true);
    }
  }

  // Returns false if the search is over.
  bool TryNextTest(StressRunner& runner) {
    const std::optional<uint64_t> index = TakeIndex();
    if (!index) return false;
    TestResult test = runner.TryNew(plan_.seed, *index);
    const std::lock_guard lock(mutex_);
    if (test.verdict == JudgeVerdict::kTimeLimit) {
      slow_tests_.emplace(*index, std::move(test.outcome.recorded));
    } else {
      CountResult(*index, std::move(test), /*was_slow=*/false);
    }
    if (Clock::now() >= next_update_) {
      next_update_ = Clock::now() + kProgressInterval;
      progress_.Show(Format("{} passed", Count(result_.passed, "test")), false);
    }
    return true;
  }

  void CountResult(uint64_t index, TestResult test, bool was_slow) {
    if (test.outcome.verdict == Verdict::kRejected) {
      ++result_.rejected;
      if (++rejections_in_a_row_ >= kMaxRejectionsInARow) {
        throw TooManyRejections("the generator", result_.passed, result_.rejected,
                                test.outcome.reject_reason);
      }
    } else if (test.outcome.verdict == Verdict::kPassed) {
      rejections_in_a_row_ = 0;
      result_.CountPass(test, was_slow);
      if (plan_.on_pass) plan_.on_pass(test);
    } else if (test.outcome.failed() && index < failing_index_) {
      failing_index_ = index;
      result_.failure = std::move(test);
    }
  }

  std::optional<uint64_t> TakeIndex() {
    const std::lock_guard lock(mutex_);
    const uint64_t taken = next_index_ - plan_.first_index - result_.rejected;
    if (result_.failure || !slow_tests_.empty() || taken >= plan_.max_tests || IsInterrupted())
      return std::nullopt;
    return next_index_++;
  }

  const SearchPlan& plan_;
  std::mutex mutex_;  // Guards all below.
  Progress& progress_;
  SearchResult result_;
  std::map<uint64_t, Case> slow_tests_;  // By index. The jobs stop while it holds any.
  uint64_t next_index_;
  uint64_t rejections_in_a_row_ = 0;
  uint64_t failing_index_ = UINT64_MAX;
  Clock::time_point next_update_ = Clock::now() + kProgressInterval;
};

}  // namespace

void SearchResult::CountPass(const TestResult& test, bool was_slow) {
  ++passed;
  if (was_slow) ++slow_once;
  if (test.reference == ReferenceUse::kSkipped) ++uncompared;
  if (test.reference == ReferenceUse::kSilent) ++unanswered;
}

SearchResult SearchForFailure(std::deque<StressRunner>& runners, const SearchPlan& plan,
                              Progress& progress) {
  return FailureSearch(plan, progress).Run(runners);
}

}  // namespace confute::internal

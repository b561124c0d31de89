#include "engine/stress/search.h"

#include <future>
#include <map>
#include <mutex>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// A generator is given up when it rejects this many cases in a row.
constexpr uint64_t kMaxRejectionsInARow = 10'000;
constexpr std::chrono::milliseconds kProgressInterval(200);

class FailureSearch {
 public:
  explicit FailureSearch(const SearchPlan& plan) : plan_(plan), next_index_(plan.first_index) {}

  SearchResult Run(std::list<StressRunner>& runners, Progress& progress) {
    do {
      slow_tests_.clear();
      RunJobs(runners, progress);
      RetrySlowTests(runners.front());
    } while (!slow_tests_.empty());
    return std::move(result_);
  }

 private:
  void RunJobs(std::list<StressRunner>& runners, Progress& progress) {
    std::vector<std::future<void>> jobs;
    for (StressRunner& runner : runners)
      jobs.push_back(std::async(std::launch::async, [this, &runner] { Work(runner); }));
    for (std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) == std::future_status::timeout) {
        const std::lock_guard lock(mutex_);
        progress.Show(Format("{} passed", Count(result_.passed, "test")), false);
      }
      job.get();
    }
  }

  // The other jobs may be what made them slow.
  void RetrySlowTests(StressRunner& runner) {
    for (const auto& [index, script] : slow_tests_) {
      if (index > failing_index_) return;
      if (IsInterrupted()) {
        result_.has_unconfirmed_slow_test = true;
        return;
      }
      CountResult(runner, index, runner.TryAgain(script), /*was_slow=*/true);
    }
  }

  void Work(StressRunner& runner) {
    absl::Cleanup stop_others = [this] {
      const std::lock_guard lock(mutex_);
      has_error_ = true;
    };
    while (const std::optional<uint64_t> index = TakeIndex()) {
      TestResult test = runner.TryNew(plan_.seed, *index);
      const std::lock_guard lock(mutex_);
      if (test.verdict() == JudgeVerdict::kTimeLimit) {
        slow_tests_.emplace(*index, std::move(test.outcome.recorded));
      } else {
        CountResult(runner, *index, std::move(test), /*was_slow=*/false);
      }
    }
    std::move(stop_others).Cancel();
  }

  void CountResult(StressRunner& runner, uint64_t index, TestResult test, bool was_slow) {
    if (test.outcome.verdict == Verdict::kRejected) {
      CountRejection(runner.runner().memory().tally.reject_reason);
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
    if (has_error_ || result_.failure || !slow_tests_.empty() || taken >= plan_.max_tests ||
        IsInterrupted())
      return std::nullopt;
    return next_index_++;
  }

  void CountRejection(const char* reason) {
    ++result_.rejected;
    if (++rejections_in_a_row_ < kMaxRejectionsInARow) return;
    throw Error(
        Format("the generator rejected {} cases in a row{}{}. Generate valid values rather than "
               "filtering for them",
               rejections_in_a_row_, reason == nullptr ? "" : ", the last because ",
               reason == nullptr ? "" : reason));
  }

  const SearchPlan& plan_;
  std::mutex mutex_;  // Guards all below.
  SearchResult result_;
  std::map<uint64_t, Case> slow_tests_;  // By index. Any stops the jobs.
  uint64_t next_index_;
  uint64_t failing_index_ = UINT64_MAX;
  uint64_t rejections_in_a_row_ = 0;
  bool has_error_ = false;
};

}  // namespace

void SearchResult::CountPass(const TestResult& test, bool was_slow) {
  ++passed;
  if (was_slow) ++slow_once;
  if (test.reference == ReferenceUse::kSkipped) ++uncompared;
  if (test.reference == ReferenceUse::kSilent) ++unanswered;
}

SearchResult SearchForFailure(std::list<StressRunner>& runners, const SearchPlan& plan,
                              Progress& progress) {
  return FailureSearch(plan).Run(runners, progress);
}

}  // namespace confute::internal

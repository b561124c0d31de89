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

  SearchResult Run(std::list<StressRunner>& courts, Progress& progress) {
    do {
      slow_tests_.clear();
      RunJobs(courts, progress);
      RetrySlowTests(courts.front());
    } while (!slow_tests_.empty());
    return std::move(result_);
  }

 private:
  void RunJobs(std::list<StressRunner>& courts, Progress& progress) {
    std::vector<std::future<void>> jobs;
    for (StressRunner& court : courts)
      jobs.push_back(std::async(std::launch::async, [this, &court] { Work(court); }));
    for (std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) == std::future_status::timeout) {
        const std::lock_guard lock(mutex_);
        progress.Show(Format("{} passed", Count(result_.passed, "test")), false);
      }
      job.get();
    }
  }

  // The other jobs may be what made them slow.
  void RetrySlowTests(StressRunner& court) {
    for (const auto& [index, script] : slow_tests_) {
      if (index > failing_index_) return;
      if (IsInterrupted()) {
        result_.has_unconfirmed_slow_test = true;
        return;
      }
      Tally(court, index, court.TryAgain(script), /*was_slow=*/true);
    }
  }

  void Work(StressRunner& court) {
    absl::Cleanup stop_others = [this] {
      const std::lock_guard lock(mutex_);
      has_error_ = true;
    };
    while (const std::optional<uint64_t> index = TakeIndex()) {
      TestResult hearing = court.TryNew(plan_.seed, *index);
      const std::lock_guard lock(mutex_);
      if (hearing.ruling() == JudgeVerdict::kTimeLimit) {
        slow_tests_.emplace(*index, std::move(hearing.outcome.recorded));
      } else {
        Tally(court, *index, std::move(hearing), /*was_slow=*/false);
      }
    }
    std::move(stop_others).Cancel();
  }

  void Tally(StressRunner& court, uint64_t index, TestResult hearing, bool was_slow) {
    if (hearing.outcome.verdict == Verdict::kRejected) {
      CountRejection(court.runner().memory().tally.reject_reason);
    } else if (hearing.outcome.verdict == Verdict::kPassed) {
      rejections_in_a_row_ = 0;
      result_.CountPass(hearing, was_slow);
      if (plan_.on_pass) plan_.on_pass(hearing);
    } else if (hearing.outcome.failed() && index < failing_index_) {
      failing_index_ = index;
      result_.failure = std::move(hearing);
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

void SearchResult::CountPass(const TestResult& hearing, bool was_slow) {
  ++passed;
  if (was_slow) ++close_calls;
  if (hearing.reference == ReferenceUse::kSkipped) ++uncompared;
  if (hearing.reference == ReferenceUse::kSilent) ++unanswered;
}

SearchResult SearchForFailure(std::list<StressRunner>& courts, const SearchPlan& plan,
                              Progress& progress) {
  return FailureSearch(plan).Run(courts, progress);
}

}  // namespace confute::internal

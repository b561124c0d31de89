#include "engine/triage/crew.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

#include "engine/process/interrupt.h"
#include "engine/run/case_files.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kBarWidth = 24;

std::string ProgressBar(std::string_view activity, size_t done, size_t count) {
  std::string bar(kBarWidth * done / count, '#');
  bar.resize(kBarWidth, '.');
  return Format("[{}] {}/{} {}", bar, done, count, activity);
}

}  // namespace

TriageJobs::TriageJobs(const Property& property, const TriagePlan& plan) : options_(plan.options) {
  const size_t jobs = std::clamp<size_t>(plan.inputs.files.size(), 1, plan.options.jobs);
  while (jobs_.size() < jobs) jobs_.push_back(std::make_unique<TriageJob>(property, plan));
}

bool TriageJobs::JobsShareFiles() const {
  for (size_t job = 1; job < size(); ++job) {
    for (size_t other = 0; other < job; ++other) {
      if (jobs_[job]->files().SharesNameWith(jobs_[other]->files())) return true;
    }
  }
  return false;
}

void TriageJobs::KeepOneJob() {
  jobs_.resize(1);
  jobs_.front()->ForgetPassingEdges();
}

void TriageJobs::ForEach(std::string_view activity, size_t count,
                         const std::function<void(TriageJob&, size_t)>& step) {
  Spread(JobsShareFiles() ? 1 : size(), activity, count, step);
}

void TriageJobs::ForEachAlone(std::string_view activity, size_t count,
                              const std::function<void(TriageJob&, size_t)>& step) {
  Spread(1, activity, count, step);
}

void TriageJobs::Spread(size_t jobs, std::string_view activity, size_t count,
                        const std::function<void(TriageJob&, size_t)>& step) {
  if (count == 0 || IsInterrupted()) return;
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  size_t done = 0;
  std::optional<Error> error;
  const auto show = [&] {
    if (options_.on_status) options_.on_status(ProgressBar(activity, done, count), done == 0);
  };
  const auto work = [&](TriageJob& job) {
    try {
      for (size_t index = next++; index < count && !IsInterrupted(); index = next++) {
        step(job, index);
        const std::lock_guard lock(mutex);
        ++done;
        show();
      }
    } catch (const Error& thrown) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!error) error = thrown;
    }
  };
  show();
  std::vector<std::thread> threads;
  try {
    for (size_t i = 1; i < jobs; ++i) threads.emplace_back(work, std::ref(*jobs_[i]));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
  }
  work(*jobs_.front());
  for (std::thread& thread : threads) thread.join();
  if (error) throw Error(*error);
}

}  // namespace confute::internal

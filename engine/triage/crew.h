// Spreads the steps of a triage over its jobs, and shows how far it is.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/triage/triage_job.h"

namespace confute::internal {

class TriageJobs {
 public:
  // Forks its runners, so it must be made before there are any threads.
  TriageJobs(const Property& property, const TriagePlan& plan);

  size_t size() const { return jobs_.size(); }

  // Whether the cases of two jobs have used one file.
  bool JobsShareFiles() const;
  // From now on, one job does all the work. It forgets the runs so far.
  void KeepOneJob();

  // Calls `step` for each index below `count`, from several threads, until Ctrl-C. The first Error
  // from any of them is thrown here.
  void ForEach(std::string_view activity, size_t count,
               const std::function<void(TriageJob&, size_t)>& step);
  // The same, with no other job running.
  void ForEachAlone(std::string_view activity, size_t count,
                    const std::function<void(TriageJob&, size_t)>& step);

 private:
  void Spread(size_t jobs, std::string_view activity, size_t count,
              const std::function<void(TriageJob&, size_t)>& step);

  const DiagnosisOptions& options_;
  std::vector<std::unique_ptr<TriageJob>> jobs_;
};

}  // namespace confute::internal

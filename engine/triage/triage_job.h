// Does the steps of a triage for one job, and records the edges that its passing runs reach.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "engine/diagnose/diagnoser.h"
#include "engine/triage/causes.h"
#include "engine/triage/same_cause.h"
#include "engine/triage/second_build.h"
#include "engine/triage/triage.h"

namespace confute::internal {

// The result of running one input in several fresh processes.
struct ReplayResult {
  auto Fields() {
    return std::tie(rate, failure.kind, failure.id, failure.message, failure.location, edges,
                    second.verdict, second.reason);
  }

  FailureRate rate;
  Failure failure;  // The first failure, without its stack.
  EdgeSet edges;
  SecondBuildResult second;
};

class TriageJob {
 public:
  TriageJob(const Property& property, const TriagePlan& plan);
  TriageJob(const TriageJob&) = delete;
  TriageJob& operator=(const TriageJob&) = delete;

  // After Ctrl-C, the results of these must be discarded. `is_steady` says whether a failure has
  // never been flaky, in which case one run is enough.
  ReplayResult Replay(std::string_view input, const std::function<bool(const Failure&)>& is_steady);
  void SampleRandomCases(uint64_t seed);
  ReducedFailure Reduce(std::string_view input, const ReplayResult& replayed, const Causes& causes);
  // Shrinks and explains an input while keeping its cause. Returns nothing if it no longer fails in
  // the same way.
  std::optional<Bug> Diagnose(std::string_view input, const ReplayResult& replayed,
                              const Causes& causes, const Cause* cause, Shrinking shrinking);

  Diagnoser& diagnoser() { return diagnoser_; }

  // Returns every edge that this job's passing runs have reached.
  EdgeSet PassingEdges() const { return ReachedEdges(passing_); }
  void ForgetPassingEdges() { passing_.clear(); }

  const CaseFiles& files() { return runner().memory().files; }

 private:
  Runner& runner() { return diagnoser_.runner(); }
  SameCause GoalFor(const ReplayResult& replayed, SameCause::Test has_cause);
  ReducedFailure Measure(const Goal& goal, const Shrunk& shrunk);

  const DiagnosisOptions& options_;
  Diagnoser diagnoser_;
  std::optional<SecondBuild> second_build_;
  std::vector<uint8_t> passing_;
};

}  // namespace confute::internal

// All that a triage, a campaign or a coverage run has to say of one property.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/campaign/totals.h"
#include "engine/coverage/analysis.h"
#include "engine/triage/triage.h"

namespace confute::internal {

// A failure from an earlier run, whose files all pass now.
struct PastFailure {
  Failure failure;
  std::vector<std::string> files;
};

struct PropertyReport {
  std::vector<Bug> AllBugs() const {
    std::vector<Bug> all = triage ? triage->bugs : std::vector<Bug>();
    all.insert(all.end(), failing_regressions.begin(), failing_regressions.end());
    return all;
  }

  Property property;
  std::string command;  // Runs the property when a file is added to it.
  std::optional<Triage> triage = {};
  std::vector<Bug> failing_regressions = {};
  std::optional<Totals> totals = {};
  std::vector<PastFailure> no_longer_failing = {};
  std::optional<CoverageAnalysis> analysis = {};
  std::string why_no_analysis = {};
  std::vector<SurveyedCase> cases = {};  // A sample of those that ran.
  std::string error = {};                // Why it could not be fuzzed to the end.
};

}  // namespace confute::internal

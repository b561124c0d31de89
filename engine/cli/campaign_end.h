// Reports on a hunt once its fuzzing is over: its bugs, what blocks it, and its totals.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/campaign/campaign.h"
#include "engine/flags/target.h"
#include "engine/report/property_report.h"
#include "engine/support/error.h"

namespace confute::internal {

std::string DescribeNoFailure(const PropertyReport& report, bool was_interrupted);

class CampaignEnd {
 public:
  // If Ctrl-C ended the fuzzing, another one is needed to end this.
  CampaignEnd();

  // Triages a property's failures, looks for its blockers, and prints both. `sampled_inputs` are
  // some that it ran. `error` says why it was not fuzzed to the end, if it was not.
  void Add(const Target& target, Campaign& campaign, std::vector<std::string> sampled_inputs,
           std::string error = "");

  // Prints the totals, writes the report's files, and returns the exit code.
  int Finish(Flags flags);

 private:
  void AddBugs(const Target& target, Campaign& campaign, PropertyReport& report);
  void AddBlockers(const Target& target, const Campaign& campaign,
                   const std::vector<std::string>& sampled_inputs, PropertyReport& report);
  std::string DescribeBugs(const PropertyReport& report, const Campaign& campaign) const;
  void DeferError(absl::FunctionRef<void()> write);
  void Print(const std::string& text);

  bool was_interrupted_;
  bool is_cut_short_ = false;  // By Ctrl-C during a triage.
  std::optional<ProgramMap> map_;
  std::optional<Error> write_error_;
  std::vector<PropertyReport> reports_;
};

}  // namespace confute::internal

#include "engine/report/trial_report.h"

#include "engine/report/feedback_report.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

struct TrialEndText {
  std::string_view name;
  std::string_view why_unfinished;
};

const TrialEndText& TextOf(TrialEnd end) {
  static constexpr TrialEndText kTexts[] = {
      {"failure", ""},
      {"proof", ""},
      {"case-limit", "it reached the limit on cases, which -runs sets"},
      {"time-limit", "it reached the limit on time, which -max_total_time sets"},
      {"interrupt", "it was interrupted"},
      {"too-large", "the domain is too large to keep track of"},
      {"unchecked-enum", "-w kept the compiler from checking that every enumerator is drawn"},
      {"unstable", "what the property draws depends on more than its earlier draws"},
      {"unverified", ""},
  };
  static_assert(std::size(kTexts) == static_cast<size_t>(TrialEnd::kUnverified) + 1);
  return kTexts[static_cast<size_t>(end)];
}

std::string FormatTrialEnd(std::string_view property, const Trial& trial) {
  const bool is_random = trial.order == Sweep::Order::kRandom;
  std::string details;
  if (trial.rejected > 0) details += Format("; {} more rejected", trial.rejected);
  if (trial.replayed > 0) details += Format("; {} replayed", Count(trial.replayed, "input"));
  if (is_random) details += Format("; seed {}", trial.seed);
  const std::string cases = Count(trial.passed, is_random ? "random case" : "case") +
                            (details.empty() ? "" : Format(" ({})", details.substr(2)));
  if (trial.end == TrialEnd::kFailure)
    return Format("{} passed {} before it failed.\n", property, cases);
  if (trial.end == TrialEnd::kProof) {
    return Format("{} passed all {}. Enumeration finished, so it is proved over its domain.\n{}",
                  property, cases, trial.caveat.empty() ? "" : trial.caveat + "\n");
  }
  if (trial.end == TrialEnd::kUnverified)
    return Format("{} passed all {}, but that is no proof: {}.\n", property, cases, trial.doubt);
  if (trial.passed_alone && trial.end != TrialEnd::kUnstable) {
    return Format(
        "{} passed all {} in one process, but only {} of them were tried in a fresh one. A proof "
        "needs them all, and about -max_total_time={:.0f}.\n",
        property, cases, *trial.passed_alone, 1 + 1.2 * trial.proof_seconds);
  }
  if (is_random) {
    return Format("{} passed {}{}.\n", property, cases,
                  trial.end == TrialEnd::kInterrupt ? " before it was interrupted" : "");
  }
  return Format("{} passed its first {}. Enumeration is incomplete: {}.\n", property, cases,
                TextOf(trial.end).why_unfinished);
}

}  // namespace

std::string_view NameOf(TrialEnd end) { return TextOf(end).name; }

std::string FormatTrialSummary(std::string_view property, const Trial& trial) {
  std::string end = FormatTrialEnd(property, trial);
  if (trial.feedback == nullptr) return end;
  return end + ForTerminal(FormatCommands(*trial.feedback) + FormatLabels(*trial.feedback) +
                           FormatMachineWarnings(property, *trial.feedback));
}

}  // namespace confute::internal

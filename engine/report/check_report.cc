#include "engine/report/check_report.h"

#include "engine/report/feedback_report.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

struct CheckEndText {
  std::string_view name;
  std::string_view why_unfinished;
};

const CheckEndText& TextOf(CheckEnd end) {
  static constexpr CheckEndText kTexts[] = {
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
  static_assert(std::size(kTexts) == static_cast<size_t>(CheckEnd::kUnverified) + 1);
  return kTexts[static_cast<size_t>(end)];
}

std::string FormatCheckEnd(std::string_view property, const CheckResult& result) {
  const bool is_random = result.order == Sweep::Order::kRandom;
  std::string details;
  if (result.rejected > 0) details += Format("; {} more rejected", result.rejected);
  if (result.replayed > 0) details += Format("; {} replayed", Count(result.replayed, "input"));
  if (is_random) details += Format("; seed {}", result.seed);
  const std::string cases = Count(result.passed, is_random ? "random case" : "case") +
                            (details.empty() ? "" : Format(" ({})", details.substr(2)));
  if (result.end == CheckEnd::kFailure)
    return Format("{} passed {} before it failed.\n", property, cases);
  if (result.end == CheckEnd::kProof) {
    return Format("{} passed all {}. Enumeration finished, so it is proved over its domain.\n{}",
                  property, cases, result.caveat.empty() ? "" : result.caveat + "\n");
  }
  if (result.end == CheckEnd::kUnverified)
    return Format("{} passed all {}, but that is no proof: {}.\n", property, cases,
                  result.unverified_reason);
  if (result.passed_alone && result.end != CheckEnd::kUnstable) {
    return Format(
        "{} passed all {} in one process, but only {} of them were tried in a fresh one. A proof "
        "needs them all, and about -max_total_time={:.0f}.\n",
        property, cases, *result.passed_alone, 1 + 1.2 * result.proof_seconds);
  }
  if (is_random) {
    return Format("{} passed {}{}.\n", property, cases,
                  result.end == CheckEnd::kInterrupt ? " before it was interrupted" : "");
  }
  return Format("{} passed its first {}. Enumeration is incomplete: {}.\n", property, cases,
                TextOf(result.end).why_unfinished);
}

}  // namespace

std::string_view NameOf(CheckEnd end) { return TextOf(end).name; }

std::string FormatCheckSummary(std::string_view property, const CheckResult& result) {
  std::string end = FormatCheckEnd(property, result);
  if (result.feedback == nullptr) return end;
  return end + ForTerminal(FormatCommands(*result.feedback) + FormatLabels(*result.feedback) +
                           FormatMachineWarnings(property, *result.feedback));
}

}  // namespace confute::internal

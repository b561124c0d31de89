#include "engine/fuzz/statistics.h"

#include <algorithm>

#include "engine/observe/feedback.h"
#include "engine/report/feedback_report.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr uint64_t kLeastCasesToWarn = 100;
constexpr double kWarningPercent = 90;

}  // namespace

void Rejections::Count(const char* reason) {
  ++total_;
  for (Reason& known : reasons_) {
    if (known.text != reason && known.text != nullptr) continue;
    known = {reason, known.count + 1};
    return;
  }
}

std::array<Rejections::Reason, 16> Rejections::Sorted() const {
  auto sorted = reasons_;
  std::sort(sorted.begin(), sorted.end(),
            [](const Reason& a, const Reason& b) { return a.count > b.count; });
  return sorted;
}

std::string FormatRejectionWarning(std::string_view property, const Rejections& rejections,
                                   uint64_t cases) {
  const double percent = Percent(rejections.total(), cases);
  if (cases < kLeastCasesToWarn || percent < kWarningPercent) return "";
  return Format(
      "confute: warning: {} rejected {:.1f}% of {} cases, most often because {}. A generator that "
      "builds valid values would test far more.\n",
      property, percent, cases, rejections.Sorted().front().text);
}

std::string FormatStatistics(std::string_view property, const Rejections& rejections,
                             const MutationWeights& weights) {
  std::string text = Format("\n{} ran {}, and rejected {:.1f}% of them\n", property,
                            Count(feedback.current_case, "case"),
                            Percent(rejections.total(), feedback.current_case));
  for (const auto& [reason, count] : rejections.Sorted()) {
    if (reason != nullptr) text += FormatShare(count, feedback.current_case, reason);
  }
  text += FormatCommands(feedback) + FormatLabels(feedback);
  if (feedback.records > 0)
    text +=
        Format("Best score {}, after {}\n", feedback.best_score, Count(feedback.records, "record"));
  text += Format("{:<20} {:>12} {:>8}\n", "Mutation", "tries", "kept");
  for (MutationId id = 0; id < kMutationIds; ++id) {
    const MutationWeights::Tally& tally = weights.tally(id);
    if (tally.tries > 0)
      text += Format("  {:<18} {:>12} {:>8}\n", weights.NameOf(id), tally.tries, tally.finds);
  }
  return ForTerminal(text);
}

}  // namespace confute::internal

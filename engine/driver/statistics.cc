#include "engine/driver/statistics.h"

#include <algorithm>
#include <vector>

#include "engine/report/escape.h"
#include "engine/report/fuzzer_log.h"
#include "engine/run/feedback.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr uint64_t kLeastCasesToWarn = 100;
constexpr double kWarningPercent = 90;
constexpr size_t kMaxLabelsShown = 50;

double Percent(uint64_t part, uint64_t whole) {
  if (part >= whole) return whole == 0 ? 0 : 100;
  return std::min(99.9, 100 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string ShareRow(uint64_t count, std::string_view name) {
  return Format("{:>12} {:>6.1f}%  {}\n", count, Percent(count, feedback.current_case), name);
}

std::string FormatLabels() {
  std::vector<const Feedback::Label*> labels;
  for (const Feedback::Label& label : feedback.labels) {
    if (label.cases > 0) labels.push_back(&label);
  }
  if (labels.empty()) return "";
  std::sort(labels.begin(), labels.end(), [](const auto* a, const auto* b) {
    return a->cases != b->cases ? a->cases > b->cases : a->name() < b->name();
  });
  std::string text = "Labels\n";
  for (size_t i = 0; i < std::min(labels.size(), kMaxLabelsShown); ++i) {
    std::string name = ForFuzzerLog(labels[i]->name());
    std::replace(name.begin(), name.end(), '\n', ' ');
    text += ShareRow(labels[i]->cases, name);
  }
  if (labels.size() > kMaxLabelsShown)
    text += Format("{:>22}and {} rarer ones\n", "", labels.size() - kMaxLabelsShown);
  return text;
}

}  // namespace

void Rejections::Count(const char* reason) {
  ++total_;
  const auto is_place = [&](const Reason& known) {
    return known.text == reason || known.text == nullptr;
  };
  if (auto* known = std::find_if(reasons_.begin(), reasons_.end(), is_place);
      known != reasons_.end()) {
    *known = {reason, known->count + 1};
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
                             const Schedule& schedule) {
  std::string text = Format("\n{} ran {}, and rejected {:.1f}% of them\n", property,
                            Count(feedback.current_case, "case"),
                            Percent(rejections.total(), feedback.current_case));
  for (const auto& [reason, count] : rejections.Sorted()) {
    if (reason != nullptr) text += ShareRow(count, reason);
  }
  text += FormatLabels();
  if (feedback.records > 0)
    text +=
        Format("Best score {}, after {}\n", feedback.best_score, Count(feedback.records, "record"));
  text += Format("{:<20} {:>12} {:>8}\n", "Mutation", "tries", "kept");
  for (MutationId id = 0; id < kMutationIds; ++id) {
    const Schedule::Tally& tally = schedule.tally(id);
    if (tally.tries > 0)
      text += Format("  {:<18} {:>12} {:>8}\n", MutationName(id), tally.tries, tally.finds);
  }
  return ForTerminal(text);
}

}  // namespace confute::internal

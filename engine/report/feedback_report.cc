#include "engine/report/feedback_report.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/report/fuzzer_log.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLabelsShown = 50;
constexpr uint64_t kLeastCasesToWarnOfMachine = 100;

}  // namespace

double Percent(uint64_t part, uint64_t whole) {
  if (part >= whole) return whole == 0 ? 0 : 100;
  return std::min(99.9, 100 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string FormatShare(uint64_t count, uint64_t cases, std::string_view name) {
  return Format("{:>12} {:>6.1f}%  {}\n", count, Percent(count, cases), name);
}

std::string FormatLabels(const Feedback& counts) {
  std::vector<const Feedback::Label*> labels;
  for (const Feedback::Label& label : counts.labels) {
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
    text += FormatShare(labels[i]->cases, counts.current_case, name);
  }
  if (labels.size() > kMaxLabelsShown)
    text += Format("{:>22}and {} rarer ones\n", "", labels.size() - kMaxLabelsShown);
  return text;
}

std::string FormatCommands(const Feedback& counts) {
  if (counts.command_count == 0) return "";
  std::string text = Format("{:<20} {:>12} {:>12}\n", "Command", "ran", "skipped");
  for (const auto& [name, runs, skips] : std::span(counts.commands, counts.command_count)) {
    text += Format("  {:<18} {:>12} {:>12}\n", name, runs, skips);
  }
  return text;
}

std::string FormatMachineWarnings(std::string_view property, const Feedback& counts) {
  std::vector<std::string> idle;
  for (const CommandTally& command : std::span(counts.commands, counts.command_count)) {
    if (command.runs == 0) idle.emplace_back(command.name);
  }
  if (counts.current_case < kLeastCasesToWarnOfMachine) return "";
  std::string text;
  if (!idle.empty()) {
    text += Format(
        "confute: warning: in {} cases, {} never ran {}. A precondition or weight may rule it out, "
        "no command may make a result that it needs, or the property may never call Run.\n",
        counts.current_case, property, absl::StrJoin(idle, " or "));
  }
  if (counts.command_count > 0 && counts.scheduled_calls > 0 && counts.scheduling_points == 0) {
    text += Format(
        "confute: warning: no call of {} had a scheduling point, so no race could be found. Build "
        "it with THREADS, or use the types of <confute/threads.h>.\n",
        property);
  }
  return text;
}

}  // namespace confute::internal

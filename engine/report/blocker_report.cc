#include "engine/report/blocker_report.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/failure/source_files.h"
#include "engine/report/values.h"
#include "engine/support/abridge.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxBlockerSourceBytes = 120;

}  // namespace

std::string NameOf(const ValueOfCase& value) { return PathOf(value.printed, value.node); }

std::string FormatLineTotals(const LineCoverage& coverage) {
  const size_t reached = coverage.CountReached();
  const size_t lines = coverage.CountMeasured();
  return Format("{} {} {} of {} ({}%), leaving out installed libraries.{}",
                Count(coverage.inputs, "input"), coverage.inputs == 1 ? "reaches" : "reach",
                reached, Count(lines, "line"), 100 * reached / std::max<size_t>(lines, 1),
                coverage.failing_inputs == 0
                    ? ""
                    : Format(" {} failed, counted up to the failure.", coverage.failing_inputs));
}

std::vector<std::string> SourceOfBlockers(const std::vector<Blocker>& blockers) {
  std::map<std::string, std::vector<std::string>> files;
  std::vector<std::string> lines;
  for (const Blocker& blocker : blockers) {
    const auto [file, is_new] = files.try_emplace(blocker.place.file);
    if (is_new) file->second = ReadSource(file->first);
    const auto index = static_cast<size_t>(blocker.place.line - 1);
    const std::string text(
        index < file->second.size() ? absl::StripAsciiWhitespace(file->second[index]) : "");
    lines.push_back(StartOfLine(text, kMaxBlockerSourceBytes, "..."));
  }
  return lines;
}

std::string DescribeWhatIsBehind(const Blocker& blocker) {
  return Format("{} behind it{}{}", Count(blocker.lines_behind, "unreached line"),
                blocker.functions_behind.empty() ? "" : ", as in ",
                absl::StrJoin(blocker.functions_behind, ", "));
}

std::string DescribeClosest(const Blocker& blocker) {
  const std::optional<ClosestComparison>& closest = blocker.closest;
  if (!closest) return "";
  return Format("closest comparison: {} with {}{}{}", closest->left,
                closest->is_switch ? "case " : "", closest->right,
                closest->argument      ? ", fed by " + NameOf(*closest->argument)
                : closest->is_constant ? ", the same for every input seen"
                                       : "");
}

std::vector<std::string> DescribeObstacles(const CoverageAnalysis& analysis) {
  std::vector<std::string> lines;
  lines.reserve(analysis.obstacles.rejections.size());
  for (const auto& [reason, count, cases] : analysis.obstacles.rejections)
    lines.push_back(
        Format("{} of {} random cases were rejected, because {}. Generate valid values instead.",
               count, cases, reason));
  for (const Blocker& blocker : analysis.blockers) {
    if (!blocker.closest || !blocker.closest->bound || !blocker.closest->argument) continue;
    const auto& [is_of_size, is_upper, limit, wanted] = *blocker.closest->bound;
    lines.push_back(Format("{} compares {}{} with {}, but its generator goes no {} than {}.",
                           blocker.place.Location(), is_of_size ? "the size of " : "",
                           NameOf(*blocker.closest->argument), wanted,
                           is_upper ? "higher" : "lower", limit));
  }
  for (const auto& [value, index, draws] : analysis.obstacles.alternatives)
    lines.push_back(
        Format("Alternative {} of {}, counted from 0, was never drawn in {} of accepted cases.",
               index, NameOf(value), Count(draws, "draw")));
  return lines;
}

std::string FormatBlockers(const CoverageAnalysis& analysis) {
  const std::vector<Blocker>& blockers = analysis.blockers;
  const std::vector<std::string> sources = SourceOfBlockers(blockers);
  std::string text = FormatLineTotals(analysis.coverage) + "\n";
  if (!blockers.empty()) text += Format("\nBlockers: {}\n", kBlockersMeaning);
  for (size_t i = 0; i < std::min(blockers.size(), kBlockersPrinted); ++i) {
    const Frame& place = blockers[i].place;
    text += Format("{:>3}. {} in {}: {}\n", i + 1, place.Location(), place.function,
                   DescribeWhatIsBehind(blockers[i]));
    for (const std::string& line : {sources[i], DescribeClosest(blockers[i])}) {
      if (!line.empty()) text += Format("         {}\n", line);
    }
  }
  if (const std::vector<std::string> obstacles = DescribeObstacles(analysis); !obstacles.empty())
    text += Format("\nWhere the generators are the obstacle:\n    {}\n",
                   absl::StrJoin(obstacles, "\n    "));
  return ForTerminal(text);
}

}  // namespace confute::internal

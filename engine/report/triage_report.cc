#include "engine/report/triage_report.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/support/abridge.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxFilesShown = 20;
constexpr size_t kMaxCellWidth = 56;

using Row = std::vector<std::string>;

std::string Cell(std::string_view text) {
  return StartOfLine(ForTerminal(text), kMaxCellWidth, "...");
}

// Field names would take up most of a cell.
std::string WithoutFieldNames(std::string_view text) {
  std::string result;
  bool is_quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t equals =
        !is_quoted && text[at] == '.' && (result.ends_with('{') || result.ends_with(", "))
            ? text.find(" = ", at)
            : text.npos;
    if (equals != text.npos) {
      at = equals + 2;
      continue;
    }
    result += text[at];
    if (text[at] == '"') is_quoted = !is_quoted;
    if (text[at] == '\\' && at + 1 < text.size()) result += text[++at];
  }
  return result;
}

std::string Aligned(const std::vector<Row>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i) text += Format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return text;
}

std::string FixedCell(const Bug& bug) {
  if (!bug.second) return "";
  if (!bug.second->is_comparable()) return "not comparable";
  return bug.second->is_fixed() ? "yes" : "no";
}

std::string BugTable(const Triage& triage) {
  std::vector<Row> rows = {{"Bug", "Inputs", "Fixed", "Where", "Failure", "Simplest case"}};
  for (const Bug& bug : triage.bugs) {
    std::vector<std::string> values;
    for (const NotedValue& value : NoteValues(bug.printed))
      values.push_back(WithoutFieldNames(TextWithDraws(value)));
    rows.push_back({Format("{}", rows.size()), Format("{}", bug.inputs.size()), FixedCell(bug),
                    Cell(bug.failure.location), Cell(bug.failure.message),
                    Cell(absl::StrJoin(values, ", "))});
  }
  if (triage.second_build.empty()) {
    for (Row& row : rows) row.erase(row.begin() + 2);
  }
  return triage.bugs.empty() ? "" : Aligned(rows) + "\n";
}

}  // namespace

std::vector<Section> OtherInputSections(const Triage& triage,
                                        std::string (*shorten)(std::string_view)) {
  Section passing = {"Passing"};
  for (const std::string& path : triage.passing) passing.lines.push_back(ForShell(path));
  Section flaky = {"Flaky"};
  for (const auto& [path, rate, failure] : triage.flaky) {
    flaky.lines.push_back(Format("{} failed in {} of {} runs: {}", ForShell(path), rate.failures,
                                 rate.runs, shorten(failure.message)));
  }
  Section unreadable = {"Unreadable"};
  for (const auto& [path, reason] : triage.unreadable)
    unreadable.lines.push_back(Format("{}: {}", ForShell(path), reason));
  return {std::move(passing), std::move(flaky), std::move(unreadable)};
}

std::string FormatTriageTotals(const Triage& triage) {
  size_t failing = 0;
  size_t fixed = 0;
  size_t incomparable = 0;
  for (const Bug& bug : triage.bugs) {
    failing += bug.inputs.size();
    fixed += bug.second && bug.second->is_fixed() ? 1 : 0;
    incomparable += bug.second && !bug.second->is_comparable() ? 1 : 0;
  }
  std::string text =
      Format("{}: {} failing with {}, {} passing, {} flaky, {} unreadable.\n",
             Count(triage.input_count, "input"), failing, Count(triage.bugs.size(), "bug"),
             triage.passing.size(), triage.flaky.size(), triage.unreadable.size());
  if (!triage.second_build.empty()) {
    text += Format("{} fixes {} of {}{}.\n", ForShell(triage.second_build), fixed,
                   Count(triage.bugs.size(), "bug"),
                   incomparable == 0 ? "" : Format(", with {} not comparable", incomparable));
  }
  return ForTerminal(text);
}

std::string FormatTriage(const Property& property, const Triage& triage, std::string_view command) {
  std::string text;
  for (size_t i = 0; i < triage.bugs.size(); ++i) {
    const Bug& bug = triage.bugs[i];
    text += Format("\nBug {} of {}, from {}\n{}", i + 1, triage.bugs.size(),
                   Count(bug.inputs.size(), "input"), FormatBug(property, bug, command));
    if (bug.second && !bug.second->is_fixed()) {
      text += ForTerminal(Format("{} the second build: {}\n",
                                 bug.second->is_comparable() ? "In" : "Not comparable with",
                                 bug.second->reason));
    }
  }
  text += "\n";
  for (const Section& files : OtherInputSections(triage, Cell)) {
    if (files.lines.empty()) continue;
    const std::string more = Format("and {} more, which the JSON report and the page list",
                                    files.lines.size() - kMaxFilesShown);
    text += ForTerminal(FormatSection(files, kMaxFilesShown, more)) + "\n";
  }
  return text + BugTable(triage) + FormatTriageTotals(triage);
}

}  // namespace confute::internal

#include "engine/report/html_report.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/report/blocker_report.h"
#include "engine/report/charts.h"
#include "engine/report/failure_details.h"
#include "engine/report/html.h"
#include "engine/report/text_report.h"
#include "engine/report/totals_report.h"
#include "engine/report/triage_report.h"
#include "engine/support/abridge.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Longer lists start folded.
constexpr size_t kMaxOpenList = 10;
constexpr size_t kMaxSummaryBytes = 120;

std::string ShortLine(std::string_view text) {
  return absl::StrReplaceAll(ForHtml(StartOfLine(text, kMaxSummaryBytes, "…")),
                             {{"…", "&hellip;"}});
}

std::string TitledBlock(std::string_view title, std::string_view text,
                        std::string_view style = "") {
  if (text.empty()) return "";
  return Format("<h3>{}</h3>\n<pre class=\"{}\">{}</pre>\n", title, style, ForHtml(text));
}

std::string JoinLines(const Section& section) {
  return section.lines.empty() ? "" : absl::StrJoin(section.lines, "\n") + "\n";
}

// A browser lays out one block of lines far faster than an element for each line.
std::string FoldedList(const Section& list) {
  if (list.lines.empty()) return "";
  return Format("<details{}><summary>{} ({})</summary>\n<pre>{}</pre></details>\n",
                list.lines.size() <= kMaxOpenList ? " open" : "", list.title, list.lines.size(),
                ForHtml(JoinLines(list)));
}

std::string_view FixedMark(const Bug& bug) {
  if (!bug.second) return "";
  if (!bug.second->is_comparable()) return "<span class=\"open\">not comparable</span>";
  return bug.second->is_fixed() ? "<span class=\"fixed\">fixed</span>"
                                : "<span class=\"open\">not fixed</span>";
}

// A bug, and the property that it is of.
struct ListedBug {
  const PropertyReport* report;
  Bug bug;
};

std::string BugTableHtml(const std::vector<ListedBug>& bugs, bool names_properties) {
  if (bugs.empty()) return "";
  const bool has_second_build = bugs.front().bug.second.has_value();
  std::string html = Format(
      "<table id=\"bugs\">\n<tr><th>Bug<th>Severity<th class=\"number "
      "optional\">Inputs{}<th>Where<th>Failure<th class=\"optional\">Simplest case\n",
      has_second_build ? "<th>Second build" : "");
  for (size_t i = 0; i < bugs.size(); ++i) {
    const Bug& bug = bugs[i].bug;
    std::vector<std::string> values;
    for (const NotedValue& value : NoteValues(bug.printed)) values.push_back(TextWithDraws(value));
    html += Format(
        "<tr><td><a href=\"#bug-{0}\">Bug&nbsp;{0}</a><td class=\"level {1}\">{1}<td "
        "class=\"number optional\">{2}{3}{4}"
        "<td class=\"where\">{5}{6}<td>{7}<td class=\"optional\"><code>{8}</code>\n",
        i + 1, bug.failure.kind == FailureKind::kCheck ? "unrated" : SeverityOf(bug.failure).level,
        bug.inputs.size(), has_second_build ? "<td>" : "", FixedMark(bug),
        ShortLine(bug.failure.location),
        names_properties ? Format("<br><small>{}</small>", ForHtml(bugs[i].report->property.name))
                         : "",
        ShortLine(bug.failure.message), ShortLine(absl::StrJoin(values, ", ")));
  }
  return html + "</table>\n";
}

std::string BugSection(const Property& property, const Bug& bug, size_t number,
                       std::string_view command) {
  std::string html =
      Format("<section id=\"bug-{0}\">\n<h2>Bug {0} <small>from {1}</small> {2}</h2>\n", number,
             bug.failed_regression.empty() ? Count(bug.inputs.size(), "input") : "a regression",
             FixedMark(bug));
  html += Format("<pre class=\"failure\">{}</pre>\n",
                 ForHtml(FormatHeadline(property.name, bug.failure)));
  html += TitledBlock("Values, and which of them matter",
                      FormatCall(property.name, NoteValues(bug.printed, bug.explanation)));
  if (const std::string caveats = FormatCaveats(bug); !caveats.empty())
    html += Format("<p>{}</p>\n", ForHtml(caveats));
  const Section suspects = SuspectLinesSection(bug.explanation);
  html += TitledBlock(suspects.title + " " + FormatRunCounts(bug.explanation), JoinLines(suspects));
  html += TitledBlock("What happened", FormatAccessAndSeverity(bug.failure));
  html += TitledBlock("Source", FormatSource(SourceAround(bug.failure)));
  for (const Section& stack : StackSections(bug.failure))
    html += TitledBlock(stack.title, JoinLines(stack));
  if (bug.second) html += TitledBlock("In the second build", bug.second->reason);
  if (!bug.file.empty())
    html += TitledBlock("To run it again", Format("{} {}", command, ForShell(bug.file)), "command");
  html += TitledBlock("To keep it as a test", DraftRegression(property, bug), "command");
  Section inputs = {"Inputs"};
  for (const std::string& path : bug.inputs) inputs.lines.push_back(ForShell(path));
  return html + FoldedList(inputs) + "</section>\n";
}

std::string OtherInputs(const PropertyReport& report, bool names_property) {
  const auto first_line = [](std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
  };
  std::string html;
  for (const Section& files : OtherInputSections(report.triage.value_or(Triage()), first_line))
    html += FoldedList(files);
  if (html.empty()) return "";
  return Format("<section>\n<h2>Other inputs{}</h2>\n{}</section>\n",
                names_property ? " of " + ForHtml(report.property.name) : "", html);
}

std::string PastFailuresHtml(std::span<const PropertyReport> reports) {
  std::string rows;
  for (const PropertyReport& report : reports) {
    for (const auto& [failure, files] : report.no_longer_failing) {
      rows += Format(
          "<tr><td class=\"fixed\">no longer fails<td>{}<td>{}<td "
          "class=\"optional\"><code>{}</code>\n",
          ShortLine(failure.location), ShortLine(failure.message),
          ForHtml(ForShell(files.front())));
    }
  }
  return rows.empty() ? ""
                      : Format(
                            "<h3>Found earlier, and passing in this run</h3>\n<table "
                            "id=\"past\">\n{}</table>\n",
                            rows);
}

std::string FuzzingSection(const PropertyReport& report, const Totals& totals, size_t number) {
  std::string html = Format("<section id=\"property-{}\">\n<h2>Coverage of {}</h2>\n{}", number,
                            ForHtml(report.property.name), CoveragePlot(totals));
  if (report.analysis)
    html += Format("<p>{}</p>\n{}", FormatLineTotals(report.analysis->coverage),
                   BlockersHtml(*report.analysis, /*has_links=*/false));
  if (!report.why_no_analysis.empty())
    html += Format("<p>No blockers are listed: {}.</p>\n", ForHtml(report.why_no_analysis));
  return html + DistributionCharts(report.cases) + "</section>\n";
}

}  // namespace

std::string FormatHtml(std::span<const PropertyReport> reports) {
  const bool are_several = reports.size() > 1;
  const bool is_campaign = reports.front().totals.has_value();
  std::vector<ListedBug> bugs;
  std::string summary;
  std::string fuzzing;
  std::string others;
  for (size_t i = 0; i < reports.size(); ++i) {
    const PropertyReport& report = reports[i];
    for (Bug& bug : report.AllBugs()) bugs.push_back({&report, std::move(bug)});
    if (report.totals) {
      summary += Format("<p>{} <a href=\"#property-{}\">Coverage and values</a></p>\n",
                        ForHtml(FormatTotals(report.property.name, *report.totals)), i + 1);
      fuzzing += FuzzingSection(report, *report.totals, i + 1);
    }
    if (!report.error.empty())
      summary += Format("<p class=\"open\">{}</p>\n", ForHtml(report.error));
    if (report.triage && !are_several)
      summary += Format("<p>{}</p>\n", ForHtml(FormatTriageTotals(*report.triage)));
    others += OtherInputs(report, are_several);
  }
  if (is_campaign)
    absl::c_stable_sort(bugs, [](const ListedBug& a, const ListedBug& b) {
      return IsMoreSevere(a.bug.failure, b.bug.failure);
    });
  if (is_campaign && bugs.empty()) summary += "<p>No bug is open.</p>\n";
  std::string body =
      summary + BugTableHtml(bugs, are_several) + PastFailuresHtml(reports) + fuzzing;
  for (size_t i = 0; i < bugs.size(); ++i)
    body += BugSection(bugs[i].report->property, bugs[i].bug, i + 1, bugs[i].report->command);
  const std::string subject =
      are_several ? Format("{} properties", reports.size()) : reports.front().property.name;
  return WholePage(Format("{} {}", is_campaign ? "Campaign for" : "Triage of", subject),
                   body + others);
}

}  // namespace confute::internal

#include "engine/report/html_report.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/report/failure_details.h"
#include "engine/report/text_report.h"
#include "engine/report/triage_report.h"
#include "engine/support/abridge.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Longer lists start folded.
constexpr size_t kMaxOpenList = 10;
constexpr size_t kMaxSummaryBytes = 120;

// The content security policy is a second defence, in case some text is ever left unescaped.
constexpr std::string_view kPageHead = R"(<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --faint: #57606a; --rule: #d0d7de;
        --box: #f4f6f8; --link: #0a58ca; --bad: #b3261e; --good: #1a7f37; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181d; --ink: #e3e8ee; --faint: #9aa5b1; --rule: #39414b;
          --box: #1e242b; --link: #79b0ff; --bad: #ff8a80; --good: #56d364; }
}
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif;
       background: var(--page); color: var(--ink); overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin-bottom: 0; }
h2 { font-size: 1.2rem; }
h3 { font-size: .9rem; margin: 1rem 0 .25rem; color: var(--faint); }
a { color: var(--link); }
small, th, summary { color: var(--faint); }
section { margin-top: 2rem; border-top: 1px solid var(--rule); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem .6rem; border-bottom: 1px solid var(--rule); text-align: left;
         vertical-align: baseline; }
th, .number { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
pre, code { font: 13px/1.5 ui-monospace, monospace; }
pre { margin: 0; padding: .6rem .8rem; background: var(--box); border-radius: 6px;
      white-space: pre-wrap; max-height: 32rem; overflow-y: auto; }
pre.failure { border-left: 3px solid var(--bad); }
pre.command { user-select: all; }
details { margin-top: 1rem; }
summary { cursor: pointer; font-weight: 600; }
.fixed { color: var(--good); }
.open { color: var(--bad); }
</style>
)";

// All of the user's text goes through here. The result is safe only between tags.
std::string ForHtml(std::string_view text) {
  return absl::StrReplaceAll(ForTerminal(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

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

std::string SummaryTable(const Triage& triage) {
  if (triage.bugs.empty()) return "";
  const bool has_second_build = !triage.second_build.empty();
  std::string html = Format(
      "<table>\n<tr><th>Bug<th class=\"number\">Inputs{}<th>Where<th>Failure<th>Simplest case\n",
      has_second_build ? "<th>Second build" : "");
  for (size_t i = 0; i < triage.bugs.size(); ++i) {
    const Bug& bug = triage.bugs[i];
    std::vector<std::string> values;
    for (const NotedValue& value : NoteValues(bug.printed)) values.push_back(TextWithDraws(value));
    html += Format(
        "<tr><td><a href=\"#bug-{0}\">Bug&nbsp;{0}</a><td class=\"number\">{1}{2}{3}"
        "<td>{4}<td>{5}<td><code>{6}</code>\n",
        i + 1, bug.inputs.size(), has_second_build ? "<td>" : "", FixedMark(bug),
        ShortLine(bug.failure.location), ShortLine(bug.failure.message),
        ShortLine(absl::StrJoin(values, ", ")));
  }
  return html + "</table>\n";
}

std::string BugSection(const Property& property, const Bug& bug, size_t number,
                       std::string_view command) {
  std::string html =
      Format("<section id=\"bug-{0}\">\n<h2>Bug {0} <small>from {1}</small> {2}</h2>\n", number,
             Count(bug.inputs.size(), "input"), FixedMark(bug));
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
  html += TitledBlock("To run it again", Format("{} {}", command, ForShell(bug.file)), "command");
  html += TitledBlock("To keep it as a test", DraftRegression(property, bug), "command");
  Section inputs = {"Inputs"};
  for (const std::string& path : bug.inputs) inputs.lines.push_back(ForShell(path));
  return html + FoldedList(inputs) + "</section>\n";
}

std::string OtherInputs(const Triage& triage) {
  const auto first_line = [](std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
  };
  std::string html;
  for (const Section& files : OtherInputSections(triage, first_line)) html += FoldedList(files);
  return html.empty() ? "" : "<section>\n<h2>Other inputs</h2>\n" + html + "</section>\n";
}

}  // namespace

std::string FormatHtml(const Property& property, const Triage& triage, std::string_view command) {
  std::string html =
      Format("{0}{1}<title>{2}</title>\n<h1>{2}</h1>\n<p>{3}</p>\n", kPageStart, kPageHead,
             ForHtml(Format("Triage of {}", property.name)), ForHtml(FormatTriageTotals(triage)));
  html += SummaryTable(triage);
  for (size_t i = 0; i < triage.bugs.size(); ++i)
    html += BugSection(property, triage.bugs[i], i + 1, command);
  return html + OtherInputs(triage) + "</html>\n";
}

}  // namespace confute::internal

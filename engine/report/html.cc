#include "engine/report/html.h"

#include "absl/strings/str_replace.h"
#include "engine/report/blocker_report.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr std::string_view kPageStart = "<!DOCTYPE html>\n<!-- A triage by Confute. -->\n";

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
th, .number, .level { white-space: nowrap; }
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
#bugs a { white-space: nowrap; }
.where { min-width: min(10rem, 28vw); }
.high { color: var(--bad); font-weight: 600; }
ol.blockers li { margin-bottom: .6rem; }
ol.blockers pre { margin: .2rem 0; padding: .2rem .6rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); gap: 0 2rem; }
.bars { display: grid; grid-template-columns: fit-content(55%) 1fr auto; gap: .1rem .5rem; align-items: center;
        font-size: 13px; }
.bar { height: .7rem; min-width: 1px; background: var(--link); border-radius: 2px; }
.plot { display: grid; grid-template-columns: auto 1fr; gap: 0 .5rem; font-size: 13px; color: var(--faint); }
.plot svg { width: 100%; height: 12rem; border: solid var(--rule); border-width: 0 0 1px 1px; overflow: visible; }
.plot path { fill: none; stroke: var(--link); stroke-width: 2; vector-effect: non-scaling-stroke; }
.axis { display: flex; justify-content: space-between; }
.axis.up { flex-direction: column-reverse; text-align: right; }
pre.source { max-height: none; white-space: pre; overflow-x: auto; }
.source ins, .source del { text-decoration: none; background: #2ea04333; }
.source del { background: #f8514940; }
.source :target { outline: 2px solid var(--link); }
@media (max-width: 40rem) {
  .optional { display: none; }
  th, td { padding: .4rem .3rem; }
}
</style>
)";

}  // namespace

bool IsOwnPage(const std::string& path) { return FileStartsWith(path, kPageStart); }

std::string WholePage(std::string_view title, std::string_view body) {
  return Format("{0}{1}<title>{2}</title>\n<h1>{2}</h1>\n{3}</html>\n", kPageStart, kPageHead,
                ForHtml(title), body);
}

std::string ForHtml(std::string_view text) {
  return absl::StrReplaceAll(ForTerminal(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string BlockersHtml(const CoverageAnalysis& analysis, bool has_links) {
  std::string html;
  if (const std::vector<std::string> obstacles = DescribeObstacles(analysis); !obstacles.empty()) {
    html += "<h3>Where the generators are the obstacle</h3>\n<ul>\n";
    for (const std::string& line : obstacles) html += Format("<li>{}\n", ForHtml(line));
    html += "</ul>\n";
  }
  if (analysis.blockers.empty()) return html;
  html += Format("<h3>Blockers: {}</h3>\n<ol class=\"blockers\">\n", kBlockersMeaning);
  const std::vector<std::string> sources = SourceOfBlockers(analysis.blockers);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (i == kBlockersPrinted)
      html += Format(
          "</ol>\n<details><summary>{} more</summary>\n<ol class=\"blockers\" start=\"{}\">\n",
          sources.size() - i, i + 1);
    const Blocker& blocker = analysis.blockers[i];
    const std::string place = ForHtml(blocker.place.Location());
    html += Format("<li>{} in {}: {}",
                   has_links && !sources[i].empty()
                       ? Format("<a href=\"#blocker-{}\">{}</a>", i + 1, place)
                       : Format("<b>{}</b>", place),
                   ForHtml(blocker.place.function), ForHtml(DescribeWhatIsBehind(blocker)));
    html += sources[i].empty() ? "<br>" : Format("<pre>{}</pre>", ForHtml(sources[i]));
    html += Format("<small>{}</small>\n", ForHtml(DescribeClosest(blocker)));
  }
  return html + (sources.size() > kBlockersPrinted ? "</ol></details>\n" : "</ol>\n");
}

}  // namespace confute::internal

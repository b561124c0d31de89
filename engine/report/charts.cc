#include "engine/report/charts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/report/html.h"
#include "engine/report/measures.h"
#include "engine/report/totals_report.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxBars = 12;
constexpr size_t kMaxCharts = 30;

using Bars = std::vector<std::pair<std::string, size_t>>;

std::string BarChart(std::string_view title, const Bars& bars, size_t total) {
  if (bars.empty()) return "";
  std::string html = Format("<div><h3>{}</h3><div class=\"bars\">\n", ForHtml(title));
  for (const auto& [label, count] : bars) {
    html += Format(
        "<code>{}</code><div class=\"bar\" style=\"width:{}%\"></div><span "
        "class=\"number\">{}</span>\n",
        ForHtml(label), std::min<size_t>(100 * count / total, 100), count);
  }
  return html + "</div></div>\n";
}

// The commonest few, and then how many others there are.
Bars Commonest(const std::map<std::string, size_t>& counts) {
  Bars bars(counts.begin(), counts.end());
  absl::c_stable_sort(bars, [](const auto& a, const auto& b) { return a.second > b.second; });
  if (bars.size() <= kMaxBars) return bars;
  size_t others = 0;
  for (size_t i = kMaxBars - 1; i < bars.size(); ++i) others += bars[i].second;
  bars[kMaxBars - 1] = {Format("{} others", bars.size() - kMaxBars + 1), others};
  bars.resize(kMaxBars);
  return bars;
}

// Fuzzed numbers are of every magnitude, so each bar takes a range of those, and is labelled with
// its least and greatest number.
Bars Histogram(std::vector<Measure> numbers) {
  absl::c_stable_sort(numbers,
                      [](const Measure& a, const Measure& b) { return a.number < b.number; });
  const auto magnitude = [](const Measure& each) { return std::asinh(each.number.value_or(0)); };
  const double least = magnitude(numbers.front());
  const double span = magnitude(numbers.back()) - least;
  size_t distinct = 1;
  for (size_t i = 1; i < numbers.size(); ++i)
    distinct += numbers[i].text != numbers[i - 1].text ? 1 : 0;
  const auto bin = [&](size_t i) {
    return std::min(std::floor((magnitude(numbers[i]) - least) / span * kMaxBars), kMaxBars - 1.0);
  };
  const auto share_a_bar = [&](size_t a, size_t b) {
    return distinct <= kMaxBars ? numbers[a].text == numbers[b].text
                                : span == 0 || bin(a) == bin(b);
  };
  Bars bars;
  for (size_t first = 0, end = 0; first < numbers.size(); first = end) {
    while (end < numbers.size() && share_a_bar(first, end)) ++end;
    const std::string& last = numbers[end - 1].text;
    bars.emplace_back(
        numbers[first].text == last ? last : Format("{} to {}", numbers[first].text, last),
        end - first);
  }
  return bars;
}

std::string ChartOf(std::vector<Measure> measures) {
  const std::string name = measures.front().name;
  const size_t total = measures.size();
  std::map<std::string, size_t> texts;
  for (const Measure& each : measures) {
    if (!each.number) ++texts[each.text];
  }
  std::erase_if(measures, [](const Measure& each) { return !each.number; });
  Bars bars = measures.empty() ? Bars() : Histogram(std::move(measures));
  for (auto& bar : Commonest(texts)) bars.push_back(std::move(bar));
  return BarChart(name, bars, total);
}

}  // namespace

std::string CoveragePlot(const Totals& totals) {
  if (totals.history.empty() || totals.time <= Duration()) return "";
  uint64_t most = 1;
  for (const Totals::Point& point : totals.history) most = std::max(most, point.edges);
  std::string path = "M0 1000";
  for (const auto& [time, edges] : totals.history)
    path +=
        Format("H{}V{}", static_cast<int>(1000 * std::chrono::duration<double>(time) / totals.time),
               1000 - 1000 * edges / most);
  return Format(
      "<h3>Edges over time</h3>\n<div class=\"plot\"><div class=\"axis "
      "up\"><span>0</span><span>{0}</span></div>"
      "<svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"{0} "
      "edges in {1}\"><path d=\"{2}H1000\"/></svg>\n"
      "<div></div><div class=\"axis\"><span>0</span><span>{3}</span><span>{1}</span></div></div>\n",
      WithCommas(most), FormatDuration(totals.time), path, FormatDuration(totals.time / 2));
}

std::string DistributionCharts(const std::vector<SurveyedCase>& cases) {
  if (cases.empty()) return "";
  std::map<std::string, size_t> outcomes;
  std::map<std::string, size_t> labels;
  std::vector<std::vector<Measure>> values;
  for (const SurveyedCase& each : cases) {
    ++outcomes[each.verdict == Verdict::kPassed   ? "passed"
               : each.verdict == Verdict::kFailed ? "failed"
                                                  : "rejected: " + each.reason];
    if (each.verdict == Verdict::kRejected) continue;
    for (const std::string& label : each.labels) ++labels[label];
    for (Measure& measure : MeasuresOf(each.printed)) {
      const auto known = absl::c_find_if(values, [&](const std::vector<Measure>& same) {
        return same.front().name == measure.name;
      });
      if (known != values.end()) {
        known->push_back(std::move(measure));
      } else if (values.size() < kMaxCharts) {
        values.push_back({std::move(measure)});
      }
    }
  }
  std::string html = Format(
      "<h2>Generated values</h2>\n<p>From an even sample of {} that the last run made. A rejected "
      "case counts only among the outcomes.</p>\n<div class=\"charts\">\n",
      Count(cases.size(), "case"));
  html += BarChart("Outcomes", Commonest(outcomes), cases.size()) +
          BarChart("Labels", Commonest(labels), cases.size());
  for (std::vector<Measure>& measures : values) html += ChartOf(std::move(measures));
  return html + "</div>\n";
}

}  // namespace confute::internal

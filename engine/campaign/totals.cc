#include "engine/campaign/totals.h"

#include <sstream>

#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view kTotalsHeading = "confute-totals-1";
constexpr size_t kMaxPoints = 1000;

}  // namespace

void Totals::Advance(Duration elapsed, const FuzzerCounts& now) {
  time += elapsed;
  if (now.edges > counts.edges) last_gain = time;
  if (now.edges != counts.edges) history.push_back({time, now.edges});
  counts = now;
  if (history.size() <= kMaxPoints) return;
  std::vector<Point> thinned;
  for (size_t i = 0; i < history.size(); i += 2) thinned.push_back(history[i]);
  history = std::move(thinned);
}

std::string SerializeTotals(const Totals& totals) {
  const auto& [runs, rejected, edges, corpus] = totals.counts;
  std::string text =
      Format("{}\n{} {} {} {} {} {}\n", kTotalsHeading, totals.time / milliseconds(1),
             totals.last_gain / milliseconds(1), runs, rejected, edges, corpus);
  for (const Totals::Point& point : totals.history)
    text += Format("{} {}\n", point.time / milliseconds(1), point.edges);
  return text;
}

Totals ParseTotals(std::string_view text, const std::string& file) {
  std::istringstream in{std::string(text)};
  const auto read_time = [&] {
    uint64_t count = 0;
    in >> count;
    if (count > Duration::max() / milliseconds(2)) in.setstate(std::ios::failbit);
    return milliseconds(in ? count : 0);
  };
  std::string heading;
  in >> heading;
  Totals totals = {read_time(), read_time(), {}, {}};
  in >> totals.counts.runs >> totals.counts.rejected >> totals.counts.edges >> totals.counts.corpus;
  while (in && !in.eof() && !(in >> std::ws).eof()) {
    Totals::Point& point = totals.history.emplace_back(Totals::Point{read_time(), 0});
    in >> point.edges;
  }
  if (!in || heading != kTotalsHeading)
    throw Error(Format(
        "{} is damaged, or from a later release; without it, the totals start again from zero",
        file));
  return totals;
}

}  // namespace confute::internal

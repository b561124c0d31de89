#include "engine/report/totals_report.h"

#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string CountWithCommas(uint64_t count, std::string_view noun) {
  return Format("{} {}{}", WithCommas(count), noun, count == 1 ? "" : "s");
}

}  // namespace

std::string WithCommas(uint64_t number) {
  return number < 1000 ? Format("{}", number)
                       : Format("{},{:03}", WithCommas(number / 1000), number % 1000);
}

std::string FormatDuration(Duration time) {
  const int64_t seconds = time / std::chrono::seconds(1);
  if (seconds < 10) return Format("{}.{} s", seconds, time / std::chrono::milliseconds(100) % 10);
  if (seconds < 60) return Format("{} s", seconds);
  return seconds < 3600 ? Format("{} min {} s", seconds / 60, seconds % 60)
                        : Format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

std::string FormatWork(const Totals& totals, std::optional<uint64_t> rate) {
  const auto& [runs, rejected, edges, corpus] = totals.counts;
  const double seconds = std::chrono::duration<double>(totals.time).count();
  const uint64_t mean =
      seconds > 0 ? static_cast<uint64_t>(static_cast<double>(runs) / seconds) : 0;
  const uint64_t percent = runs == 0 ? 0 : 100 * rejected / runs;
  return Format("{}, {} ({}/s), {}% rejected", FormatDuration(totals.time),
                CountWithCommas(runs, "run"), WithCommas(rate.value_or(mean)),
                percent == 0 && rejected > 0 ? "under 1" : Format("{}", percent));
}

std::string FormatReach(const Totals& totals) {
  if (totals.counts.edges == 0) return "";
  return Format(
      "{}, {} in the corpus, last new edge {} ago", CountWithCommas(totals.counts.edges, "edge"),
      CountWithCommas(totals.counts.corpus, "input"), FormatDuration(totals.SinceLastGain()));
}

std::string FormatTotals(std::string_view property, const Totals& totals) {
  const std::string reach = FormatReach(totals);
  return Format("Totals for {}: {}{}{}.\n", property, FormatWork(totals), reach.empty() ? "" : ", ",
                reach);
}

}  // namespace confute::internal

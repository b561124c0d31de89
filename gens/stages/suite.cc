// Streams a pipeline's cases depth first, so that only one state of each stage is held at a time.

#include <confute/stages.h>

#include <algorithm>
#include <ostream>

#include "engine/support/format.h"
#include "engine/support/mapping.h"
#include "gens/stages/stage_search.h"

namespace confute {
namespace internal {
namespace {

bool Stream(std::span<StageSearch> searches, std::any&& state, StageSearch::Sink sink) {
  if (searches.empty()) return sink(std::move(state));
  return searches.front().Expand(
      state, [&](std::any&& next) { return Stream(searches.subspan(1), std::move(next), sink); });
}

}  // namespace

SuiteReport GenerateSuite(const Plan& plan, const SuiteOptions& options,
                          const std::function<void(std::any&&)>& sink) {
  const Mapping<Tape> tape;
  std::vector<StageSearch> searches;
  searches.reserve(plan.stages.size());
  for (const Stage& stage : plan.stages) searches.emplace_back(stage, options, *tape);

  uint64_t cases = 0;
  if (options.max_cases > 0) {
    Stream(searches, std::any(plan.initial), [&](std::any&& result) {
      sink(std::move(result));
      return ++cases < options.max_cases;
    });
  }

  SuiteReport report;
  for (const StageSearch& search : searches) {
    StageCounts& counts = report.stages.emplace_back(search.counts());
    counts.is_finished &= counts.inputs > 0;
    if (counts.inputs > 0 && counts.kept == 0) report.error = search.WhyNothingKept();
  }
  return report;
}

}  // namespace internal

std::ostream& operator<<(std::ostream& stream, const SuiteReport& report) {
  size_t width = std::string_view("stage").size();
  for (const StageCounts& stage : report.stages) width = std::max(width, stage.name.size());
  const auto write_row = [&](std::string_view name, const auto&... cells) {
    stream << internal::Format("{:<{}}", name, width);
    (stream << ... << internal::Format(" {:>9}", cells)) << '\n';
  };
  write_row("stage", "inputs", "tried", "invalid", "duplicate", "surplus", "kept", "finished");
  for (const StageCounts& stage : report.stages) {
    write_row(stage.name, stage.inputs, stage.tried, stage.invalid, stage.duplicate, stage.surplus,
              stage.kept, stage.is_finished ? "yes" : "no");
  }
  if (!report) stream << report.error << '\n';
  return stream;
}

}  // namespace confute

#include "engine/coverage/analysis.h"

#include <algorithm>

#include "engine/worker/forked_runner.h"

namespace confute::internal {

CoverageAnalysis AnalyzeCoverage(const ProgramMap& map, const Property& property,
                                 std::vector<CorpusInput> corpus, const DiagnosisOptions& options,
                                 const std::vector<std::string>& other_inputs) {
  CoverageAnalysis analysis = {MeasureLines(map, property, corpus, options), {}, {}};
  analysis.blockers = FindBlockers(map, analysis.coverage);
  options.on_status("looking into the branches that were never taken", false);
  const std::unique_ptr<Runner> runner = StartRunner(property, options.memory);
  for (const std::string& input : other_inputs) corpus.push_back({"", input});
  FindClosestComparisons(analysis.blockers, *runner, corpus, options);
  if (property.is_harness) return analysis;
  std::vector<std::string> inputs;
  for (CorpusInput& entry : corpus) {
    if (!entry.is_slow) inputs.push_back(std::move(entry.input));
  }
  analysis.obstacles =
      FindObstacles(SurveyRandomCases(*runner, options.seed), SurveyInputs(*runner, inputs));
  return analysis;
}

}  // namespace confute::internal

// Finds what a corpus reaches, and what keeps the fuzzer from the rest.
#pragma once

#include <vector>

#include "engine/coverage/blockers.h"
#include "engine/coverage/case_survey.h"

namespace confute::internal {

struct CoverageAnalysis {
  LineCoverage coverage;
  std::vector<Blocker> blockers;
  GeneratorObstacles obstacles;
};

// `other_inputs` have run too, and count only for the closest comparisons. Throws Error as
// MeasureLines does.
CoverageAnalysis AnalyzeCoverage(const ProgramMap& map, const Property& property,
                                 std::vector<CorpusInput> corpus, const DiagnosisOptions& options,
                                 const std::vector<std::string>& other_inputs = {});

}  // namespace confute::internal

// Finds out which values of a shrunk case matter to its failure, and which source lines.
#pragma once

#include <span>

#include "engine/choice/transcript.h"
#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"
#include "engine/shrink/failure_shrinker.h"

namespace confute::internal {

// Only `values`, the printed values of the shrunk case, are varied. A report can name no others.
Explanation Explain(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
                    std::span<const PrintedValue> values, const ExplainOptions& options);

}  // namespace confute::internal

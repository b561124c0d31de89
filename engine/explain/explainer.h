// Says which values of a shrunk case matter, at every depth, and which lines.
#pragma once

#include <cstdint>
#include <span>

#include "engine/choice/transcript.h"
#include "engine/explain/experiments.h"
#include "engine/explain/explanation.h"
#include "engine/shrink/failure_shrinker.h"

namespace confute::internal {

// `values` are those of the shrunk case. Only they are varied, since nothing else can be named.
Explanation Explain(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
                    std::span<const PrintedValue> values, const ExplainOptions& options);

}  // namespace confute::internal

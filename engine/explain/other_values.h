// The ways to find other values for one node of the shrunk case, when random ones will not do.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/explain/experiments.h"

namespace confute::internal {

// compared_values.cc: the values in range that the failing run compared an integer with, or the
// size of a string. They are the likeliest to pass.
std::vector<uint64_t> ComparedNumbers(const Experiments& experiments, NodeId id);
// The same for the text of a string. This may run the property a few times.
std::vector<std::string> ComparedTexts(Experiments& experiments, NodeId id);

// enumeration.cc: gives `run` each variant that differs only within the node. `run` must run it in
// `experiments`, and returns whether to go on. Of a node with too many values, only a few are run.
enum class Enumeration : uint8_t { kComplete, kStopped, kTooLarge };
Enumeration EnumerateValues(Experiments& experiments, NodeId id,
                            absl::FunctionRef<bool(const Edit& variant)> run);

// guided_search.cc: fuzzes the node, or the whole case for kNoNode, and lasts longer while that
// reaches new code. `goes_on` is asked after each run that changed nothing else.
enum class SearchEnd : uint8_t {
  kStopped,
  kNothingLeft,
  kBranchUntaken,  // The value affects a comparison whose other branch the search never took.
};
SearchEnd SearchWithin(Experiments& experiments, NodeId id,
                       absl::FunctionRef<bool(Effect effect)> goes_on);

}  // namespace confute::internal

// Describes a mutation, which changes one part of a case. If the case has no such part, the
// mutation writes nothing and returns false.
#pragma once

#include <confute/internal/property.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/mutate/mutant.h"

namespace confute::internal {

struct Mutation {
  std::string_view name;
  bool (*apply)(Mutant& mutant);
  bool (*suits)(CaseView view);  // It is tried only after this has held for some case.
  uint32_t weight;               // The initial one, which MutationWeights adjusts.
  // Not zero for a mutation that chooses the lengths of lists itself. Inputs may then be this long
  // from the start, and are not lengthened in any other way.
  uint32_t least_size_limit = 0;
};

// For Mutation::suits.
template <bool (*kSuits)(const Node&)>
bool HasNode(CaseView view) {
  return std::any_of(view.nodes.begin(), view.nodes.end(),
                     [](const Node& node) { return kSuits(node); });
}

// A mutation that takes a part of another case.
using CrossOverMutation = bool (*)(Mutant& mutant, CaseView other);

// The rows that features add for this property. See features/feature.h.
std::vector<Mutation> MutationsOfFeatures(const Property& property);
std::vector<CrossOverMutation> CrossOversOfFeatures(const Property& property);

}  // namespace confute::internal

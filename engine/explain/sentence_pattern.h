// Which parts of a sentence do not matter to a failure.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/explain/byte_map.h"

namespace confute::internal {

struct FreePart {
  std::string rule;
  ByteSpan span;
};

// The failure stayed with every text that was tried for these parts, also when all changed at once.
struct SentencePattern {
  std::string text;  // The sentence, with "<any RULE>" in the place of each.
  std::vector<FreePart> parts;
};

// The pattern that some feature has found, if any. See features/feature.h.
std::optional<SentencePattern> PatternOfFeatures(Experiments& experiments, NodeId sentence);

}  // namespace confute::internal

// Makes hints by finding a choice that equals one operand of a comparison, and suggesting the other
// operand in its place.
#pragma once

#include "engine/choice/case.h"
#include "engine/mutate/hint.h"
#include "engine/observe/comparisons.h"

namespace confute::internal {

struct HintContext {
  CaseView view;
  ComparisonCounts& counts;
  Random& random;
  HintStack& hints;
};

// Looks for integer operands among numbers, sizes, and the bytes and digits of strings.
void MatchIntegers(const ComparisonLog& log, const HintContext& context);

// Looks for the operands of string comparisons and searches within strings.
void MatchTexts(const ComparisonLog& log, const HintContext& context);

}  // namespace confute::internal

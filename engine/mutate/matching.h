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

// Adds a hint that puts `word` into a string. Entries tend to end where the program stopped
// reading, so near the end of binary data it may add a second hint that also lengthens the string.
void PushSplice(const HintContext& context, Hint hint, std::string_view word);

// Looks for integer operands among numbers, sizes, and the bytes and digits of strings.
void MatchIntegers(const ComparisonLog& log, const HintContext& context);

// Looks for the operands of string comparisons and searches within strings.
void MatchTexts(const ComparisonLog& log, const HintContext& context);

}  // namespace confute::internal

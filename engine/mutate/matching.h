// Finds the choice that equals one operand of a comparison, to give it the other.
#pragma once

#include "engine/choice/case.h"
#include "engine/mutate/hint.h"
#include "engine/observe/comparisons.h"

namespace confute::internal {

struct Matching {
  CaseView view;
  Novelty& novelty;
  Random& random;
  HintStack& hints;
};

// Against numbers, sizes, and bytes within strings.
void MatchIntegers(const ComparisonLog& log, const Matching& matching);

// Against whole strings, prefixes and substrings.
void MatchTexts(const ComparisonLog& log, const Matching& matching);

}  // namespace confute::internal

#include "engine/run/runner.h"

#include "engine/choice/size.h"
#include "engine/observe/coverage.h"

namespace confute::internal {

void Runner::SetBound(CaseView bound) {
  memory().bound.Assign(bound);
  memory().bound_length = Length(bound);
}

const ComparisonLog& Runner::LogComparisons(CaseView view, RunOptions options) {
  memory().comparisons.Clear();
  options.log_comparisons = true;
  options.bounded = false;
  options.repeat_group = 0;
  if (!EdgeCounters().empty()) RunCase(view, options);
  return memory().comparisons;
}

}  // namespace confute::internal

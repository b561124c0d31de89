#include "engine/run/outcome.h"

#include "engine/support/error.h"

namespace confute::internal {

uint64_t CostOf(const Outcome& outcome) {
  if (!outcome.failed()) return 1;
  if (IsSlowToFail(outcome.failure)) return 5000;
  if (outcome.failure.kind == FailureKind::kLeak) return 500;
  return outcome.ended_worker ? 100 : 2;
}

void ThrowIfMisuse(const Failure& failure) {
  if (failure.kind != FailureKind::kMisuse) return;
  throw Error(failure.message + (failure.location.empty() ? "" : ", at " + failure.location));
}

void ThrowIfMisuse(const Outcome& outcome) {
  if (outcome.failed()) ThrowIfMisuse(outcome.failure);
}

}  // namespace confute::internal

#include <confute/internal/lists.h>

#include "engine/support/format.h"

namespace confute::internal {

void ReportTooFewValues(Chooser& chooser, const Substitutes& tried, size_t found, size_t wanted,
                        Unwinding unwinding) {
  if (chooser.status() == DrawStatus::kValid && tried.is_exhausted()) {
    ReportMisuse(Format("min_size asks for {} distinct elements, and their generator makes {}",
                        wanted, found));
  }
  constexpr const char* kReason = "too few distinct elements were found for a container's min_size";
  if (unwinding == Unwinding::kSupported) AbandonCase(kReason, unwinding);
  chooser.Reject(kReason);
}

}  // namespace confute::internal

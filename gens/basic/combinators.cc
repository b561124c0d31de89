#include <confute/gen/combinators.h>

namespace confute::internal {
namespace {

constexpr int kFilterTries = 16;
constexpr int kEscapeTries = 1000;
constexpr const char* kFilterMissed = "gen::Filter found no value";

}  // namespace

void RetryOrAbandon(Chooser& chooser, const Chooser::Mark& mark, int tries, Unwinding unwinding) {
  if (tries < kFilterTries && chooser.Retry(mark)) return;
  // Without exceptions, the clean way out of a rejected case is to find some value to return.
  if (unwinding == Unwinding::kUnsupported && tries < kEscapeTries) {
    chooser.Reject(kFilterMissed);
    chooser.Escape();
    chooser.Retry(mark);
    return;
  }
  AbandonCase(kFilterMissed, unwinding);
}

}  // namespace confute::internal

// The parts of gen::Filter and gen::Recursive that do not depend on the type of their values.

#include <confute/gen/combinators.h>
#include <confute/gen/recursion.h>

namespace confute::internal {
namespace {

constexpr int kFilterTries = 16;
constexpr int kEscapeTries = 1000;
constexpr const char* kFilterMissed = "gen::Filter found no value";

// With even odds at the root, half of all random cases would be one leaf.
WeightsId RootWeights() {
  static constexpr uint32_t kWeights[] = {1, 7};
  static const WeightsId id = RegisterWeights(kWeights, 2);
  return id;
}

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

RecursionStep::RecursionStep(Source& source, Tag tag, const gen::RecursionOptions& options)
    : source_(source) {
  CaseState& state = StateOf(source);
  const bool is_root = state.branch_depth == 0;
  if (is_root) {
    state.branches_left = options.max_size;
    state.levels_allowed = options.max_depth;
  }
  // The choice is made even if there is none, so that a subtree reads the same at every depth.
  const bool may_branch = state.branches_left > 0 && state.branch_depth < state.levels_allowed;
  is_branch_ = ChooserOf(source).OpenAlternative(tag, may_branch ? 2 : 1, /*site=*/0,
                                                 is_root ? RootWeights() : 0) == 1;
  if (!is_branch_) return;
  --state.branches_left;
  ++state.branch_depth;
}

RecursionStep::~RecursionStep() {
  if (is_branch_) --StateOf(source_).branch_depth;
  ChooserOf(source_).Close();
}

}  // namespace confute::internal

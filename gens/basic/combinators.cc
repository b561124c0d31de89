// The parts of gen::Filter and gen::Recursive that do not depend on the type of their values.

#include <confute/gen/combinators.h>
#include <confute/gen/recursion.h>

namespace confute::internal {
namespace {

constexpr int kFilterTries = 16;
constexpr int kEscapeTries = 1000;
constexpr const char* kFilterMissed = "gen::Filter found no value";

// Favours a branch at the root. With even odds, half of all random cases would be one leaf.
WeightsId RootWeights() {
  static constexpr uint32_t kWeights[] = {1, 7};
  static const WeightsId id = RegisterWeights(kWeights, 2);
  return id;
}

}  // namespace

void RetryOrAbandon(Chooser& chooser, const Chooser::Mark& mark, int tries, Unwinding unwinding) {
  if (tries < kFilterTries && chooser.Retry(mark)) return;
  // Without exceptions the generator must return a value, so reject the case and keep looking.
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
  // A forced leaf is still a choice, so that a subtree decodes the same at every depth.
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

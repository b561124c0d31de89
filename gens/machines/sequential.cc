#include "gens/machines/sequential.h"

#include <confute/internal/feedback.h>
#include <confute/internal/trace.h>

#include "engine/support/format.h"
#include "gens/machines/kept_results.h"
#include "gens/machines/wording.h"

namespace confute::internal {
namespace {

void CheckState(const RunContext& context, const AnyModel& model, ThreadMode mode) {
  model.Classify();
  if (context.holds_invariant == nullptr) return;
  bool holds = false;
  RunOnMainThread(mode, [&] { holds = context.holds_invariant(model, context.system); });
  if (holds) return;
  FailProgram(context, "the model's invariant is false", "model = " + TextOfModel(model));
}

// A passing run copies the model only once, so the one before the step has to be made again.
[[noreturn]] void FailStep(const RunContext& context, const AnyCalls& steps,
                           const AnyCall& failed) {
  const std::unique_ptr<AnyModel> before = context.initial->Copy();
  for (auto step = steps.begin(); step->get() != &failed; ++step) {
    if ((*step)->CanTakeEffect(*before)) (*step)->Advance(*before, nullptr);
  }
  FailProgram(context, Format("{} disagrees with the model", context.names[failed.Index()]),
              Format("{}{}, but {}", TextOfCall(failed), TextOfResult(failed),
                     WhyNotAllowed(failed, *before)));
}

}  // namespace

void FailProgram(const RunContext& context, std::string_view cause, std::string_view details) {
  FailCase(cause, details, context.caller.file, context.caller.line, context.unwinding);
}

std::unique_ptr<AnyModel> RunSteps(const RunContext& context, const AnyCalls& steps,
                                   ThreadMode mode) {
  const std::span<CommandTally> tallies = TalliesOf(context.names);
  std::unique_ptr<AnyModel> model = context.initial->Copy();
  if (IsTracing()) Trace(kMainThread, "// model = " + TextOfModel(*model));
  CheckState(context, *model, mode);
  for (const auto& step : steps) {
    // As may happen to a pasted program, once its model has been edited.
    if (!step->CanTakeEffect(*model)) {
      if (IsTracing()) Trace(kMainThread, "// skipped: " + TextOfCall(*step));
      continue;
    }
    ++tallies[step->Index()].runs;
    if (IsTracing()) Trace(kMainThread, TextOfCall(*step));
    RunOnMainThread(mode, [&] { step->Run(); });
    if (IsTracing()) ExtendTrace(TextOfResult(*step));
    if (!step->Advance(*model, nullptr)) FailStep(context, steps, *step);
    if (IsTracing()) ExtendTrace("  // model = " + TextOfModel(*model));
    CheckState(context, *model, mode);
  }
  return model;
}

void RunSequential(const RunContext& context, const AnyCalls& steps) {
  const KeptResults results;
  RunSteps(context, steps, ThreadMode::kFree);
}

}  // namespace confute::internal

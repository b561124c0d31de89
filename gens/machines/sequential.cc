#include "gens/machines/sequential.h"

#include <confute/internal/feedback.h>
#include <confute/internal/trace.h>

#include "engine/support/format.h"
#include "gens/machines/kept_results.h"
#include "gens/machines/wording.h"

namespace confute::internal {
namespace {

void CheckState(const Subject& subject, const AnyModel& model, Pace pace) {
  model.Classify();
  if (subject.holds_invariant == nullptr) return;
  bool holds = false;
  RunOnMainThread(pace, [&] { holds = subject.holds_invariant(model, subject.system); });
  if (holds) return;
  FailProgram(subject, "the model's invariant is false", "model = " + TextOfModel(model));
}

// A passing run copies the model only once, so the one before the step has to be made again.
[[noreturn]] void FailStep(const Subject& subject, const AnyCalls& steps, const AnyCall& failed) {
  const std::unique_ptr<AnyModel> before = subject.initial->Copy();
  for (auto step = steps.begin(); step->get() != &failed; ++step) {
    if ((*step)->CanTakeEffect(*before)) (*step)->Advance(*before, nullptr);
  }
  FailProgram(subject, Format("{} disagrees with the model", subject.names[failed.Index()]),
              Format("{}{}, but {}", TextOfCall(failed), TextOfResult(failed),
                     TextOfObjection(failed, *before)));
}

}  // namespace

void FailProgram(const Subject& subject, std::string_view cause, std::string_view details) {
  FailCase(cause, details, subject.caller.file, subject.caller.line, subject.unwinding);
}

std::unique_ptr<AnyModel> RunSteps(const Subject& subject, const AnyCalls& steps, Pace pace) {
  const std::span<CommandTally> tallies = TalliesOf(subject.names);
  std::unique_ptr<AnyModel> model = subject.initial->Copy();
  if (IsTracing()) Trace(kMainThread, "// model = " + TextOfModel(*model));
  CheckState(subject, *model, pace);
  for (const auto& step : steps) {
    // As may happen to a pasted program, once its model has been edited.
    if (!step->CanTakeEffect(*model)) {
      if (IsTracing()) Trace(kMainThread, "// skipped: " + TextOfCall(*step));
      continue;
    }
    ++tallies[step->Index()].runs;
    if (IsTracing()) Trace(kMainThread, TextOfCall(*step));
    RunOnMainThread(pace, [&] { step->Run(); });
    if (IsTracing()) ExtendTrace(TextOfResult(*step));
    if (!step->Advance(*model, nullptr)) FailStep(subject, steps, *step);
    if (IsTracing()) ExtendTrace("  // model = " + TextOfModel(*model));
    CheckState(subject, *model, pace);
  }
  return model;
}

void RunSequential(const Subject& subject, const AnyCalls& steps) {
  const KeptResults results;
  RunSteps(subject, steps, Pace::kFree);
}

}  // namespace confute::internal

#include "engine/stress/stress_runner.h"

#include "engine/run/random_cases.h"
#include "engine/stress/input_shape.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {

StressRunner::StressRunner(const InputFormat& format, const StressOptions& options,
                           const Programs& programs)
    : format_(format),
      options_(options),
      programs_(programs),
      runner_(StartRunner({.name = "Input",
                           .file = format.file,
                           .line = format.line,
                           .run = RunInWorker,
                           .context = this})) {
  SetMode({.time_limit = options.limits.time});
}

std::string StressRunner::MakeInput(Chooser& chooser) const {
  if (*source_ == InputSource::kGenerator) return format_.generate(chooser);
  if (*source_ == InputSource::kLongText) return files_.given_input.Read();
  std::string text(chooser.String({}, {.size = {}, .is_text = true, .is_rest = true}));
  if (!mode_->skips_set_up_errors) return text;
  const std::string original = files_.given_input.Read();
  const bool is_well_formed = KeepsLayout(original, text) &&
                              (!programs_.validator.empty() || KeepsKindsOfWords(original, text));
  if (!is_well_formed && text != original) chooser.Reject("it has lost its shape");
  return text;
}

void StressRunner::RunInWorker(Chooser& chooser, const void* context) {
  const StressRunner& self = *static_cast<const StressRunner*>(context);
  const Mode& mode = *self.mode_;
  *self.last_verdict_ = JudgeVerdict::kAccepted;
  // The judge forks a launcher, which must happen before an input makes this process large.
  if (!self.judge_) self.judge_.emplace(self.options_, self.programs_, self.files_);
  const std::string input = self.MakeInput(chooser);
  if (!BeginBody()) return;

  Judgement judgement;
  try {
    judgement = self.judge_->Try(input, mode.time_limit);
  } catch (const Error& error) {
    judgement = {JudgeVerdict::kSetUpError, error.what()};
    self.judge_.reset();
  }
  if (judgement.verdict == JudgeVerdict::kAccepted) return;
  if (judgement.verdict == JudgeVerdict::kSetUpError && mode.skips_set_up_errors)
    return RejectCase("the input is invalid, or breaks the reference");
  *self.last_verdict_ = judgement.verdict;
  FailCase(NameOf(judgement.verdict), judgement.details, self.format_.file, self.format_.line,
           Unwinding::kSupported);
}

RunOptions StressRunner::run_options() const {
  return {.time_limit = std::chrono::seconds(30) + 10 * options_.limits.time +
                        4 * options_.lenient_limits().time};
}

TestResult StressRunner::TryNew(uint64_t seed, uint64_t index) {
  return Record(RunRandomCase(*runner_, seed, index, run_options()));
}

TestResult StressRunner::TryAgain(CaseView script) {
  RunOptions run = run_options();
  run.is_interruptible = false;
  return Record(runner_->RunCase(script, run));
}

TestResult StressRunner::TrySaved(std::string_view saved_case) {
  TestResult test = Record(runner_->RunInput(saved_case, run_options()));
  test.input = files_.input.Read();
  return test;
}

TestResult StressRunner::TryText(std::string_view input) {
  files_.given_input.Write(input);
  const bool fits = input.size() <= kMaxInputBytes;
  *source_ = fits ? InputSource::kText : InputSource::kLongText;
  return Record(runner_->RunInput(fits ? input : "", run_options()));
}

ReferenceUse StressRunner::LastUseOfReference() const {
  if (programs_.correct.empty()) return ReferenceUse::kNone;
  if (files_.input.size() > options_.max_compared_bytes) return ReferenceUse::kSkipped;
  return files_.correct_output.size() == 0 ? ReferenceUse::kSilent : ReferenceUse::kAnswered;
}

TestResult StressRunner::Record(Outcome outcome) const {
  ThrowIfMisuse(outcome);
  TestResult test;
  if (outcome.failed()) {
    const Failure& failure = outcome.failure;
    if (*last_verdict_ == JudgeVerdict::kAccepted) {
      throw Error(Format("the generator failed{}{}: {}", failure.location.empty() ? "" : " at ",
                         failure.location, failure.message));
    }
    test.verdict = *last_verdict_;
    test.user_output = files_.user_output.Read();
    test.correct_output = files_.correct_output.Read();
  }
  if (outcome.failed() || options_.only_generates) test.input = files_.input.Read();
  test.reference = LastUseOfReference();
  test.outcome = std::move(outcome);
  return test;
}

}  // namespace confute::internal

#include "engine/check/regressions.h"

#include <utility>

#include "engine/codec/decoder.h"
#include "engine/codec/encoder.h"
#include "engine/corpus/importer.h"
#include "engine/invert/seeds.h"
#include "engine/process/interrupt.h"
#include "engine/run/registry.h"
#include "engine/run/reruns.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

struct RegressionRun {
  Outcome outcome;
  std::optional<std::string> input = std::nullopt;
  std::string misfit{};  // Why it is no longer the case that was pasted.
};

// A request to call a regression's functions in a worker, and the reply.
struct RegressionCall {
  Property property;
  Regression regression;
  size_t input_size;  // The size plus one, or zero if the generators cannot make the values.
  char input[kMaxInputBytes];
};

void CallBody(Chooser& /*chooser*/, const void* /*context*/) {
  if (BeginBody()) ScratchOfWorker().As<RegressionCall>().regression.call();
}

// This runs in a worker, because making the values may be what crashes.
void FindInput(Chooser& /*chooser*/, const void* /*context*/) {
  auto& call = ScratchOfWorker().As<RegressionCall>();
  try {
    const std::string input = InputOfChoices(call.property, call.regression.invert());
    call.input_size = 1 + input.copy(call.input, sizeof(call.input));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): there is no input.
  }
}

class RegressionRunner {
 public:
  RegressionRunner(const Property& property, const DiagnosisOptions& options)
      : runner_(StartRunner(property, options.memory)),
        memory_(options.memory),
        limits_(options.FreshRun()) {
    limits_.describe = true;
  }

  RegressionRun Run(const Regression& regression) {
    RegressionRun run = regression.form == Regression::Form::kText    ? RunText(regression.content)
                        : regression.form == Regression::Form::kInput ? RunInput(regression.content)
                                                                      : RunArguments(regression);
    ThrowIfMisuse(run.outcome);
    if (run.outcome.verdict == Verdict::kRejected) {
      run.misfit += Format("{}it is rejected, because {}", run.misfit.empty() ? "" : "; ",
                           run.outcome.reject_reason);
    }
    return run;
  }

 private:
  RegressionRun RunText(std::string_view text) {
    Entry root;
    try {
      root = ParseInlineCase(text);
    } catch (const Error& error) {
      return {.outcome = {}, .misfit = Format("its text cannot be read: {}", error.what())};
    }
    auto [input, outcome, fit] = RunInlineCase(*runner_, root, limits_);
    return {std::move(outcome), std::move(input), FormatLosses(fit.losses)};
  }

  RegressionRun RunInput(std::string_view input) {
    RegressionRun run = {runner_->RunInput(input, limits_), std::string(input)};
    if (!DecodesToItself(input, run.outcome))
      run.misfit = "its bytes were not written for these generators, and now mean other values";
    return run;
  }

  // Once its bug is fixed, a body may draw more than the input holds. So an input may end early,
  // but only between two values.
  bool DecodesToItself(std::string_view input, const Outcome& outcome) {
    const auto values_of = [&](const Case& run) { return Encode(CaseView{run.nodes, run.text}); };
    const std::string encoded = values_of(outcome.recorded);
    input = WithoutSchedule(input);
    if (encoded == input) return true;
    if (!runner_->property().draws_in_body || !encoded.starts_with(input)) return false;
    RunOptions arguments = limits_;
    arguments.skip_body = true;
    if (values_of(runner_->RunInput(input, arguments).recorded).size() > input.size()) return false;
    const LabelledCase drawn(outcome);
    NativeEncoder counter;
    for (NodeId id = 0; id < drawn.tree().size() && counter.size() <= input.size(); ++id) {
      if (counter.size() == input.size() && !drawn.IsInsideValue(id)) return true;
      counter.Write(drawn.tree().view(), id, id + 1);
    }
    return false;
  }

  // The values need not be ones that the generators can make, so the body is called directly.
  RegressionRun RunArguments(const Regression& regression) {
    RegressionRun direct = RunInWorker(CallBody, regression);
    if (!direct.outcome.failed()) return direct;
    const std::optional<std::string> input = RunInWorker(FindInput, regression).input;
    if (!input) return direct;
    Outcome drawn = runner_->RunInput(*input, limits_);
    const bool fails_alike =
        drawn.failed() && drawn.failure.kind == direct.outcome.failure.kind &&
        (IsSlowToFail(drawn.failure) || drawn.failure.location == direct.outcome.failure.location);
    return fails_alike ? RegressionRun{std::move(drawn), input} : direct;
  }

  RegressionRun RunInWorker(decltype(Property::run) run, const Regression& regression) {
    Property property = runner_->property();
    property.run = run;
    const auto runner = StartRunner(property, memory_);
    auto& call = runner->memory().scratch.As<RegressionCall>();
    call.property = runner_->property();
    call.regression = regression;
    RegressionRun result = {runner->RunInput("", limits_)};
    if (call.input_size > 0) result.input.emplace(call.input, call.input_size - 1);
    return result;
  }

  std::unique_ptr<Runner> runner_;
  MemoryLimits memory_;
  RunOptions limits_;
};

Bug ToBug(const Regression& regression, RegressionRun run) {
  Bug bug;
  bug.failed_regression = Format("{}:{}", BaseName(regression.file), regression.line);
  bug.misfit = std::move(run.misfit);
  bug.input = run.outcome.failed() && run.input ? *run.input : std::string(kRunRegressionsInput);
  bug.failure = run.outcome.failure;
  if (!run.outcome.failed()) {
    bug.failure.kind = FailureKind::kMisuse;
    bug.failure.id = Sha1Hex(bug.failed_regression).substr(0, 12);
    bug.failure.message = "the regression no longer fits";
    bug.failure.location = bug.failed_regression;
  }
  bug.trace = std::exchange(run.outcome.trace, {});
  bug.printed = ToPrintedCase(std::move(run.outcome));
  bug.rate = {.failures = 1, .runs = 1};
  return bug;
}

}  // namespace

std::vector<Bug> FailingRegressions(const Property& property, const DiagnosisOptions& options) {
  std::vector<Bug> bugs;
  std::optional<RegressionRunner> runner;
  for (const Regression& regression : Regressions()) {
    if (std::string_view(regression.property) != property.name) continue;
    if (!runner) runner.emplace(property, options);
    RegressionRun run = runner->Run(regression);
    if (IsInterrupted()) break;
    if (run.outcome.failed() || !run.misfit.empty())
      bugs.push_back(ToBug(regression, std::move(run)));
  }
  return bugs;
}

}  // namespace confute::internal

#include "engine/check/check.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "absl/algorithm/container.h"
#include "engine/check/regressions.h"
#include "engine/choice/case_enumerator.h"
#include "engine/diagnose/seen_failure.h"
#include "engine/invert/samples.h"
#include "engine/invert/seeds.h"
#include "engine/process/interrupt.h"
#include "engine/run/random_cases.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

// The initial allowance is large enough to rule out bad luck.
constexpr RejectionLimit kCheckRejections = {.initial = 2000, .per_pass = 100};

// Each batch of cases takes at most this long.
constexpr Duration kSweepSlice = std::chrono::milliseconds(250);
constexpr Duration kProgressDelay = std::chrono::seconds(1);
constexpr Duration kTimeToEstimate = std::chrono::seconds(2);

class Checker {
 public:
  Checker(const Property& property, const CheckPlan& plan)
      : property_(property), plan_(plan), runner_(StartRunner(property, plan.options.memory)) {
    result_.order = plan.order;
    result_.seed = plan.options.seed;
  }

  CheckResult Run() {
    if (plan_.is_registered) {
      result_.bugs = FailingRegressions(property_, plan_.options);
      for (Bug& bug : result_.bugs)
        std::tie(bug.file, bug.save_error) =
            SaveInput(plan_.options.out_folder, "crash", bug.input);
      if (!result_.bugs.empty()) return result_;
      for (const std::string& input : SeedInputs(property_)) Replay(input, "");
    }
    ReplayFiles();
    start_ = Clock::now();
    if (failures_.empty()) result_.end = TryNewCases();
    if (result_.end == CheckEnd::kProof && result_.passed > 0) result_.end = TryInFreshProcesses();
    if (failures_.empty()) {
      ThrowIfMostlyRejected();
      if (const Feedback& counts = runner_->memory().feedback; counts.command_count > 0)
        result_.feedback = std::make_shared<Feedback>(counts);
    } else {
      DiagnoseFailures();
    }
    return result_;
  }

 private:
  bool IsRandom() const { return plan_.order == Sweep::Order::kRandom; }

  void Replay(const std::string& input, const std::string& file) {
    if (IsInterrupted()) return;
    const Outcome outcome = runner_->RunInput(input, plan_.options.Limits());
    ThrowIfMisuse(outcome);
    ++result_.replayed;
    if (outcome.failed()) failures_.push_back({file, outcome.failure, input});
    if (!outcome.failed() && !file.empty()) passing_files_.push_back(file);
  }

  void ReplayFiles() {
    std::vector<std::string> files;
    for (const std::string& path : plan_.paths)
      absl::c_move(FilesAt(path), std::back_inserter(files));
    Samples samples = ReadSamples(property_, plan_.sample_paths, files);
    sample_extension_ = samples.Extension();
    FindFailingArguments(samples, *runner_, plan_.options.Limits(), plan_.options.seed);
    // A sample's file does not hold the input that fails, so a crash file is saved for that.
    for (const auto& [file, input] : samples.inputs)
      Replay(input, property_.is_harness ? file : "");
    for (const std::string& file : files) Replay(ReadFile(file), file);
  }

  static std::optional<CheckEnd> EndOfEnumeration(const CaseEnumerator& enumerator) {
    if (enumerator.HasNext()) return std::nullopt;
    const CaseEnumerator::Gap gap = enumerator.gap();
    if (gap == CaseEnumerator::Gap::kNone) return CheckEnd::kProof;
    if (gap == CaseEnumerator::Gap::kUncheckedEnum) return CheckEnd::kUncheckedEnum;
    return gap == CaseEnumerator::Gap::kTooLarge ? CheckEnd::kTooLarge : CheckEnd::kUnstable;
  }

  // Returns how many more cases can be drawn before a limit could be reached.
  uint64_t TriesLeft() const {
    if (!IsRandom()) return plan_.max_cases - result_.passed - result_.rejected;
    return std::min(plan_.max_cases - result_.passed,
                    kCheckRejections.Allowed(result_.passed) - result_.rejected);
  }

  CheckEnd TryNewCases() {
    while (true) {
      const Duration time_left = TimeLeft();
      if (IsInterrupted()) return CheckEnd::kInterrupt;
      if (const auto end =
              IsRandom() ? std::nullopt : EndOfEnumeration(runner_->memory().enumerator))
        return *end;
      if (TriesLeft() == 0) return CheckEnd::kCaseLimit;
      if (time_left <= Duration::zero()) return CheckEnd::kTimeLimit;
      ShowProgress(result_.passed, "passed");

      const Outcome outcome = runner_->RunBatch(Sweep{.order = plan_.order,
                                                      .seed = plan_.options.seed,
                                                      .max_tries = TriesLeft(),
                                                      .max_time = std::min(time_left, kSweepSlice)},
                                                plan_.options.Limits());
      ThrowIfMisuse(outcome);
      const SweepTally& tally = runner_->memory().tally;
      result_.passed = tally.passed;
      // A case that was interrupted or failed is neither passed nor rejected.
      const bool is_last_undecided = outcome.failed() || IsInterrupted();
      result_.rejected =
          is_last_undecided ? tally.rejected : tally.tried - tally.passed - tally.repeats;
      if (tally.caveat != nullptr) result_.caveat = tally.caveat;
      if (outcome.failed()) {
        failures_.push_back({"", outcome.failure, EncodeFor(property_, outcome.recorded)});
        return CheckEnd::kFailure;
      }
    }
  }

  // Cases that share a process can hide each other's failures, as when one of them initializes what
  // another forgets to. So a proof needs every case once more, each in a process of its own.
  CheckEnd TryInFreshProcesses() {
    const auto runner = StartRunner(property_, plan_.options.memory);
    const RunOptions run = plan_.options.FreshRun();
    const Clock::time_point start = Clock::now();
    for (uint64_t tried = 1; runner->memory().enumerator.HasNext(); ++tried) {
      const Outcome outcome = runner->RunBatch(Sweep{.order = plan_.order, .max_tries = 1}, run);
      ThrowIfMisuse(outcome);
      if (outcome.failed()) {
        failures_.push_back({"", outcome.failure, EncodeFor(property_, outcome.recorded)});
        result_.passed = runner->memory().tally.passed;
        result_.rejected = runner->memory().tally.rejected;
        return CheckEnd::kFailure;
      }
      result_.passed_alone = runner->memory().tally.passed;
      ShowProgress(*result_.passed_alone, "passed in a fresh process");
      if (IsInterrupted()) return CheckEnd::kInterrupt;
      if (tried > runner_->memory().tally.tried) return CheckEnd::kUnstable;
      const std::chrono::duration<double> spent = Clock::now() - start;
      const auto left = spent * (runner_->memory().tally.tried - tried) / tried;
      result_.proof_seconds = (Clock::now() - start_ + left) / std::chrono::seconds(1);
      // Stop early if the proof would take far longer than the time that is left.
      const bool is_hopeless = spent > kTimeToEstimate && left / 2 > TimeLeft();
      if (is_hopeless || (left.count() > 0 && TimeLeft() <= Duration::zero()))
        return CheckEnd::kTimeLimit;
    }
    for (const char* unverified_reason :
         {property_.unverified_reason, runner_->memory().tally.unverified_reason,
          runner->memory().tally.unverified_reason}) {
      if (unverified_reason != nullptr) result_.unverified_reason = unverified_reason;
    }
    const CheckEnd end =
        EndOfEnumeration(runner->memory().enumerator).value_or(CheckEnd::kUnstable);
    return end == CheckEnd::kProof && !result_.unverified_reason.empty() ? CheckEnd::kUnverified
                                                                         : end;
  }

  Duration TimeLeft() const { return plan_.max_time - (Clock::now() - start_); }

  void ShowProgress(uint64_t cases, std::string_view what) {
    if (Clock::now() < std::max(start_ + kProgressDelay, next_progress_)) return;
    next_progress_ = Clock::now() + kSweepSlice;
    plan_.options.on_status(Format("{} {}", Count(cases, "case"), what), false);
  }

  void ThrowIfMostlyRejected() const {
    if (result_.rejected == 0 || result_.end == CheckEnd::kInterrupt) return;
    const bool has_enough = result_.passed == plan_.max_cases || !IsRandom() ||
                            result_.rejected <= kCheckRejections.per_pass * result_.passed;
    if (result_.passed > 0 && has_enough) return;
    throw TooManyRejections(property_.name, result_.passed, result_.rejected,
                            runner_->memory().tally.reject_reason);
  }

  void DiagnoseFailures() {
    DiagnosisOptions options = plan_.options;
    options.document_extension = sample_extension_;
    Diagnoser diagnoser(property_, options);
    diagnoser.SetKnownFiles([this] { return std::span(passing_files_); });
    for (SeenFailure& seen : failures_) {
      if (seen.file.empty() && plan_.saves_crash_files)
        std::tie(seen.file, seen.save_error) =
            SaveInput(plan_.options.out_folder, "crash", seen.input);
      diagnoser.AddIfNotReproduced(seen, diagnoser.Add(seen.input, seen.file).failure);
    }
    result_.bugs = diagnoser.Run();
  }

  const Property& property_;
  const CheckPlan& plan_;
  std::unique_ptr<Runner> runner_;
  CheckResult result_;
  Clock::time_point start_;
  Clock::time_point next_progress_;
  std::vector<SeenFailure> failures_;
  std::vector<std::string> passing_files_;
  std::string sample_extension_;
};

}  // namespace

CheckResult RunCheck(const Property& property, const CheckPlan& plan) {
  return Checker(property, plan).Run();
}

}  // namespace confute::internal

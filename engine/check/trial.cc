#include "engine/check/trial.h"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/check/regressions.h"
#include "engine/choice/odometer.h"
#include "engine/codec/encoder.h"
#include "engine/diagnose/sighting.h"
#include "engine/invert/seeds.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

// Random testing is given up when fewer than one case in this many is accepted,
constexpr uint64_t kRejectionsPerPass = 100;
// but not before bad luck is ruled out.
constexpr uint64_t kSpareRejections = 2000;

// The worker reports back this often.
constexpr Duration kSweepSlice = std::chrono::milliseconds(250);
constexpr Duration kQuietTime = std::chrono::seconds(1);
constexpr Duration kTimeToEstimate = std::chrono::seconds(2);

class TrialRun {
 public:
  TrialRun(const Property& property, const TrialPlan& plan)
      : property_(property), plan_(plan), runner_(property, plan.options.memory) {
    trial_.order = plan.order;
    trial_.seed = plan.options.seed;
  }

  Trial Run() {
    if (plan_.is_registered) {
      trial_.bugs = FailingRegressions(property_, plan_.options);
      for (Bug& bug : trial_.bugs) {
        bug.file = SaveCrashFile(bug.input);
        bug.save_error = save_error_;
      }
      if (!trial_.bugs.empty()) return trial_;
      for (const std::string& input : SeedInputs(property_)) Replay(input, "");
    }
    for (const std::string& path : plan_.paths) {
      for (const std::string& file : FilesAt(path)) Replay(ReadFile(file), file);
    }
    start_ = Clock::now();
    if (suspects_.empty()) trial_.end = TryNewCases();
    if (trial_.end == TrialEnd::kProof && trial_.passed > 0) trial_.end = TryInFreshProcesses();
    if (suspects_.empty()) {
      RefuseEmptyPass();
      if (const Feedback& counts = runner_.sweep_feedback(); counts.command_count > 0)
        trial_.feedback = std::make_shared<Feedback>(counts);
    } else {
      Investigate();
    }
    return trial_;
  }

 private:
  struct Suspect {
    std::string input;
    std::string file;  // Empty if it came from none.
    Failure failure;
  };

  bool IsRandom() const { return plan_.order == Sweep::Order::kRandom; }

  RunOptions Limits() const {
    return {.time_limit = plan_.options.time_limit, .check_leaks = plan_.options.check_leaks};
  }

  void Replay(const std::string& input, const std::string& file) {
    if (IsInterrupted()) return;
    const Outcome outcome = runner_.Decode(input, Limits());
    ThrowIfMisuse(outcome);
    ++trial_.replayed;
    if (outcome.failed()) suspects_.push_back({input, file, outcome.failure});
    if (!outcome.failed() && !file.empty()) passing_files_.push_back(file);
  }

  uint64_t AllowedRejections() const {
    return kSpareRejections + kRejectionsPerPass * trial_.passed;
  }

  static std::optional<TrialEnd> EndOfEnumeration(const Odometer& odometer) {
    if (odometer.HasNext()) return std::nullopt;
    const Odometer::Gap gap = odometer.gap();
    if (gap == Odometer::Gap::kNone) return TrialEnd::kProof;
    if (gap == Odometer::Gap::kUncheckedEnum) return TrialEnd::kUncheckedEnum;
    return gap == Odometer::Gap::kTooLarge ? TrialEnd::kTooLarge : TrialEnd::kUnstable;
  }

  // How many more cases may be drawn before some limit could be met.
  uint64_t TriesLeft() const {
    if (!IsRandom()) return plan_.max_cases - trial_.passed - trial_.rejected;
    return std::min(plan_.max_cases - trial_.passed, AllowedRejections() - trial_.rejected);
  }

  TrialEnd TryNewCases() {
    while (true) {
      const Duration time_left = TimeLeft();
      if (IsInterrupted()) return TrialEnd::kInterrupt;
      if (const auto end = IsRandom() ? std::nullopt : EndOfEnumeration(runner_.odometer()))
        return *end;
      if (TriesLeft() == 0) return TrialEnd::kCaseLimit;
      if (time_left <= Duration::zero()) return TrialEnd::kTimeLimit;
      ShowProgress(trial_.passed, "passed");

      const Outcome outcome = runner_.RunSweep({.order = plan_.order,
                                                .seed = plan_.options.seed,
                                                .max_tries = TriesLeft(),
                                                .max_time = std::min(time_left, kSweepSlice)},
                                               Limits());
      ThrowIfMisuse(outcome);
      const SweepTally& tally = runner_.tally();
      trial_.passed = tally.passed;
      // A case that is cut off has no verdict.
      const bool is_last_undecided = outcome.failed() || IsInterrupted();
      trial_.rejected =
          is_last_undecided ? tally.rejected : tally.tried - tally.passed - tally.repeats;
      if (tally.caveat != nullptr) trial_.caveat = tally.caveat;
      if (outcome.failed()) {
        suspects_.push_back({EncodeFor(runner_.property(), outcome.recorded), "", outcome.failure});
        return TrialEnd::kFailure;
      }
    }
  }

  // Cases that share a process can hide each other's failures, as when one of them initializes what
  // another forgets to. So a proof needs every case once more, each in a process of its own.
  TrialEnd TryInFreshProcesses() {
    ForkedRunner runner(property_, plan_.options.memory);
    RunOptions run = Limits();
    run.fresh = true;
    const Clock::time_point start = Clock::now();
    for (uint64_t tried = 1; runner.odometer().HasNext(); ++tried) {
      const Outcome outcome = runner.RunSweep({.order = plan_.order, .max_tries = 1}, run);
      ThrowIfMisuse(outcome);
      if (outcome.failed()) {
        suspects_.push_back({EncodeFor(property_, outcome.recorded), "", outcome.failure});
        trial_.passed = runner.tally().passed;
        trial_.rejected = runner.tally().rejected;
        return TrialEnd::kFailure;
      }
      trial_.passed_alone = runner.tally().passed;
      ShowProgress(*trial_.passed_alone, "passed in a fresh process");
      if (IsInterrupted()) return TrialEnd::kInterrupt;
      if (tried > runner_.tally().tried) return TrialEnd::kUnstable;
      const std::chrono::duration<double> spent = Clock::now() - start;
      const auto left = spent * (runner_.tally().tried - tried) / tried;
      trial_.proof_seconds = (Clock::now() - start_ + left) / std::chrono::seconds(1);
      // A proof that is far out of reach is not worth the wait.
      const bool is_hopeless = spent > kTimeToEstimate && left / 2 > TimeLeft();
      if (is_hopeless || (left.count() > 0 && TimeLeft() <= Duration::zero()))
        return TrialEnd::kTimeLimit;
    }
    for (const char* doubt : {property_.doubt, runner_.tally().doubt, runner.tally().doubt}) {
      if (doubt != nullptr) trial_.doubt = doubt;
    }
    const TrialEnd end = EndOfEnumeration(runner.odometer()).value_or(TrialEnd::kUnstable);
    return end == TrialEnd::kProof && !trial_.doubt.empty() ? TrialEnd::kUnverified : end;
  }

  Duration TimeLeft() const { return plan_.max_time - (Clock::now() - start_); }

  void ShowProgress(uint64_t cases, std::string_view what) {
    if (!plan_.options.on_status || Clock::now() < std::max(start_ + kQuietTime, next_progress_))
      return;
    next_progress_ = Clock::now() + kSweepSlice;
    plan_.options.on_status(Format("{} {}", Count(cases, "case"), what), false);
  }

  void RefuseEmptyPass() const {
    if (trial_.rejected == 0 || trial_.end == TrialEnd::kInterrupt) return;
    const bool has_enough = trial_.passed == plan_.max_cases || !IsRandom() ||
                            trial_.rejected <= kRejectionsPerPass * trial_.passed;
    if (trial_.passed > 0 && has_enough) return;
    const char* reason = runner_.tally().reject_reason;
    throw Error(
        Format("{} rejected {} {}{}{}. Generate valid values rather than filtering for them",
               property_.name, trial_.passed == 0 ? "all" : Format("{} of", trial_.rejected),
               Count(trial_.passed + trial_.rejected, "case"),
               reason == nullptr ? "" : ", the last because ", reason == nullptr ? "" : reason));
  }

  std::string SaveCrashFile(const std::string& input) {
    if (plan_.options.out_folder.empty()) return "";
    const std::string file = JoinPath(plan_.options.out_folder, "crash-" + Sha1Hex(input));
    save_error_ = TryToSave(file, input);
    return save_error_.empty() ? file : "";
  }

  void Investigate() {
    Investigator investigator(property_, plan_.options);
    investigator.SetKnownFiles(passing_files_);
    std::vector<Bug> unreproduced;
    std::set<std::string> unreproduced_ids;
    for (auto& [input, file, failure] : suspects_) {
      const Outcome outcome = investigator.Reproduce(input);
      const bool is_reproduced = outcome.failed() && !IsAnotherFailure(failure, outcome.failure);
      if (file.empty() && (plan_.saves_crash_files || !is_reproduced)) file = SaveCrashFile(input);
      if (outcome.failed()) investigator.Add(outcome, file);
      if (!is_reproduced && unreproduced_ids.insert(failure.id).second)
        unreproduced.push_back(investigator.Unreproduced(input, file, failure));
    }
    trial_.bugs = investigator.Run();
    trial_.bugs.insert(trial_.bugs.end(), unreproduced.begin(), unreproduced.end());
    if (!save_error_.empty()) trial_.bugs.back().save_error = save_error_;
  }

  const Property& property_;
  const TrialPlan& plan_;
  ForkedRunner runner_;
  Trial trial_;
  Clock::time_point start_;
  Clock::time_point next_progress_;
  std::vector<Suspect> suspects_;
  std::vector<std::string> passing_files_;
  std::string save_error_;
};

}  // namespace

Trial RunTrial(const Property& property, const TrialPlan& plan) {
  return TrialRun(property, plan).Run();
}

}  // namespace confute::internal

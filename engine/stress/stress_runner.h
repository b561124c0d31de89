// Runs the generator and the judge as one property, so that the engine can shrink and explain it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/run/runner.h"
#include "engine/stress/judge.h"
#include "engine/support/mapping.h"

namespace confute::internal {

enum class ReferenceUse : uint8_t { kNone, kSkipped, kSilent, kAnswered };

// The result of running one test.
struct TestResult {
  JudgeVerdict verdict = JudgeVerdict::kAccepted;
  Outcome outcome;
  std::string input;
  std::string user_output;
  std::string correct_output;
  ReferenceUse reference = ReferenceUse::kNone;

  // The judge's details follow the verdict's name in the failure's message.
  std::string details() const {
    return outcome.failure.message.substr(outcome.failure.message.find('\n') + 1);
  }
};

// Holds one job's workers and files. Construct it early, because it forks.
class StressRunner {
 public:
  // The settings for the following tests, which the workers read.
  struct Mode {
    Duration time_limit{};
    bool skips_set_up_errors = false;  // Shrinking may produce invalid inputs.
  };

  StressRunner(const InputFormat& format, const StressOptions& options, const Programs& programs);

  void SetMode(const Mode& mode) { *mode_ = mode; }
  bool has_generator() const { return *source_ == InputSource::kGenerator; }
  Runner& runner() { return *runner_; }
  // The time limit is far above the sum of the programs' limits, so only a generator can exceed it.
  RunOptions run_options() const;

  // These throw Error if the generator fails. The result of a passing test has no outputs, and has
  // its input only from TrySaved or with --just-generate-tests.
  TestResult TryNew(uint64_t seed, uint64_t index);
  TestResult TryAgain(CaseView script);
  TestResult TrySaved(std::string_view saved_case);
  // From now on a case is the text itself, so that the shrinker can work on that.
  TestResult TryText(std::string_view input);

 private:
  enum class InputSource : uint8_t {
    kGenerator,
    kText,      // The case is one string.
    kLongText,  // It would not fit in a case, so the given input is all that can run.
  };

  std::string MakeInput(Chooser& chooser) const;
  static void RunInWorker(Chooser& chooser, const void* context);
  ReferenceUse LastUseOfReference() const;
  TestResult Record(Outcome outcome) const;

  InputFormat format_;
  const StressOptions& options_;
  const Programs& programs_;
  TestFiles files_;
  Mapping<Mode> mode_{Sharing::kWithChildren};
  Mapping<InputSource> source_{Sharing::kWithChildren};
  Mapping<JudgeVerdict> last_verdict_{Sharing::kWithChildren};
  mutable std::optional<Judge> judge_;  // Only workers have one.
  std::unique_ptr<Runner> runner_;      // It forks, so it must be constructed last.
};

}  // namespace confute::internal

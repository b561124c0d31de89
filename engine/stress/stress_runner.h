// The generator and the judge as one property, so that the engine can shrink and explain it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/run/runner.h"
#include "engine/stress/judge.h"
#include "engine/support/mapping.h"

namespace confute::internal {

enum class ReferenceUse : uint8_t { kNone, kSkipped, kSilent, kAnswered };

// One test, as it was tried.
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

// One job's workers and files. Make it early, as any forked runner.
class StressRunner {
 public:
  // How tests are tried from now on.
  struct Mode {
    Duration time_limit{};
    bool skips_set_up_errors = false;  // An edited case may be one that the format never gives.
    bool has_given_input = false;
  };

  StressRunner(const InputFormat& format, const StressOptions& options, const Programs& programs);

  void SetMode(const Mode& mode) { *mode_ = mode; }
  Runner& runner() { return *runner_; }
  // Far more than the programs' own limits add up to, so only a generator can run into it.
  RunOptions run_options() const;

  // These throw Error if the generator fails. Texts are left out of a test that passes, but for
  // the input of one that is saved or only being generated.
  TestResult TryNew(uint64_t seed, uint64_t index);
  TestResult TryAgain(CaseView script);
  TestResult TrySaved(std::string_view saved_case);
  TestResult TryText(std::string_view input);

 private:
  static void RunInWorker(Chooser& chooser, const void* context);
  ReferenceUse LastUseOfReference() const;
  TestResult Record(Outcome outcome) const;

  InputFormat format_;
  const StressOptions& options_;
  const Programs& programs_;
  TestFiles files_;
  Mapping<Mode> mode_{Sharing::kWithChildren};
  Mapping<JudgeVerdict> last_verdict_{Sharing::kWithChildren};
  mutable std::optional<Judge> judge_;  // Only workers have one.
  std::unique_ptr<Runner> runner_;      // Last, since it forks.
};

}  // namespace confute::internal

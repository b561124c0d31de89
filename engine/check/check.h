// Tests a property without a fuzzer: first its known cases, and then random cases or all cases.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/observe/feedback.h"

namespace confute::internal {

struct CheckPlan {
  Sweep::Order order = Sweep::Order::kRandom;
  // Rejected cases count towards this only in an enumeration.
  uint64_t max_cases = UINT64_MAX;
  Duration max_time = Duration::max();
  // Files, and folders of files, to replay first.
  std::vector<std::string> paths;
  std::vector<std::string> sample_paths;
  // Whether to run the regressions and seeds that are registered under the property's name.
  bool is_registered = true;
  // Whether a failing case is also saved as it was before shrinking, as a fuzzer saves it.
  bool saves_crash_files = false;
  DiagnosisOptions options;
};

enum class CheckEnd {
  kFailure,
  kProof,  // Every case passed, both after the others and in a fresh process.
  kCaseLimit,
  kTimeLimit,
  kInterrupt,
  kTooLarge,  // These three mean the same as in CaseEnumerator::Gap.
  kUncheckedEnum,
  kUnstable,
  kUnverified,  // Every case passed, but one may have failed unseen.
};

struct CheckResult {
  Sweep::Order order = Sweep::Order::kRandom;
  uint64_t seed = 0;
  CheckEnd end = CheckEnd::kFailure;
  uint64_t replayed = 0;  // Seeds and files.
  uint64_t passed = 0;    // These two count new cases only.
  uint64_t rejected = 0;
  // These are set once an enumeration has finished: how many cases also passed in a fresh process,
  // and an estimate of the time that the whole proof takes.
  std::optional<uint64_t> passed_alone;
  double proof_seconds = 0;
  std::string unverified_reason;             // Why it is unverified.
  std::string caveat;                        // What a proof leaves out.
  std::shared_ptr<const Feedback> feedback;  // Set if the check passed and ran commands.
  std::vector<Bug> bugs;
};

// Throws Error if the property misuses a generator, or rejects so many cases that a pass would mean
// nothing.
CheckResult RunCheck(const Property& property, const CheckPlan& plan);

}  // namespace confute::internal

// Tests a property without a fuzzer: the cases that are known, and then random ones or all.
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
  // Rejected cases count only towards the limit of an enumeration.
  uint64_t max_cases = UINT64_MAX;
  Duration max_time = Duration::max();
  // Files, and folders of files, to replay first.
  std::vector<std::string> paths;
  // Whether regressions and seeds of the property's name are its own.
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
  kTooLarge,  // These three as for CaseEnumerator::Gap.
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
  // Once an enumeration is through: the cases that also passed in a fresh process, and about how
  // long the trial takes if they all do.
  std::optional<uint64_t> passed_alone;
  double proof_seconds = 0;
  std::string doubt;                         // Why it is unverified.
  std::string caveat;                        // What a proof leaves out.
  std::shared_ptr<const Feedback> feedback;  // If it passed, and ran a machine.
  std::vector<Bug> bugs;
};

// Throws Error if the property misuses a generator, or rejects so many cases that a pass would mean
// nothing.
CheckResult RunCheck(const Property& property, const CheckPlan& plan);

}  // namespace confute::internal

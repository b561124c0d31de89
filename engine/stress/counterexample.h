// Shrinks and explains a failed test, with budgets for runs that take milliseconds to seconds.
#pragma once

#include <cstdint>

#include "engine/diagnose/bug.h"
#include "engine/report/progress.h"
#include "engine/stress/stress_runner.h"

namespace confute::internal {

struct Counterexample {
  TestResult test;  // The shrunk test.
  Bug bug;
};

Counterexample ShrinkTest(StressRunner& runner, const TestResult& original,
                          const StressOptions& options, uint64_t seed, Progress& progress);

}  // namespace confute::internal

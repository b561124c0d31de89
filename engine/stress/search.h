// Tries new tests, small ones first, until one fails.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "engine/report/progress.h"
#include "engine/stress/stress_runner.h"

namespace confute::internal {

struct SearchPlan {
  uint64_t seed = 0;
  uint64_t first_index = 0;
  uint64_t max_tests = UINT64_MAX;
  std::function<void(const TestResult&)> on_pass = nullptr;
};

struct SearchResult {
  uint64_t passed = 0;
  uint64_t rejected = 0;
  uint64_t slow_once = 0;                  // Passed tests that were too slow on their first run.
  uint64_t uncompared = 0;                 // Passed tests that skipped the reference.
  uint64_t unanswered = 0;                 // Passed tests on which the reference printed nothing.
  bool has_unconfirmed_slow_test = false;  // Ctrl-C came before its second run.
  std::optional<TestResult> failure;

  void CountPass(const TestResult& test, bool was_slow);
};

// Returns the first failure in the seed's order, however many runners there are. A test that
// exceeds the time limit counts only if it does so again with no other test running. Throws Error
// if the generator fails, or rejects nearly every case.
SearchResult SearchForFailure(std::deque<StressRunner>& runners, const SearchPlan& plan,
                              Progress& progress);

}  // namespace confute::internal

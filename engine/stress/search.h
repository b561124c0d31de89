// Tries new tests, small ones first, until one fails.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>

#include "engine/report/progress.h"
#include "engine/stress/court.h"

namespace confute::internal {

struct SearchPlan {
  uint64_t seed = 0;
  uint64_t first_index = 0;
  uint64_t max_tests = UINT64_MAX;
  std::function<void(const Hearing&)> on_pass = nullptr;
};

struct SearchResult {
  uint64_t passed = 0;
  uint64_t rejected = 0;
  uint64_t close_calls = 0;  // Passed tests that were too slow on their first run.
  std::optional<Hearing> failure;
};

// The failure is the first in the seed's order, however many courts there are. Throws Error if the
// generator fails, or rejects nearly every case.
SearchResult SearchForFailure(std::list<Court>& courts, const SearchPlan& plan, Progress& progress);

}  // namespace confute::internal

#include "engine/support/job_pool.h"

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "engine/support/error.h"

namespace confute::internal {
namespace {

TEST(JobPool, EachJobRunsUntilItsStepReturnsFalse) {
  std::vector<size_t> steps(3);
  RunJobPool(steps.size(), [&](size_t job) { return ++steps[job] <= job; });
  EXPECT_EQ(steps, (std::vector<size_t>{1, 2, 3}));
}

TEST(JobPool, AnErrorStopsTheOtherJobsAndIsRethrown) {
  const auto step = [](size_t job) {
    if (job == 1) throw Error("failed");
    return true;
  };
  EXPECT_THROW(RunJobPool(2, step), Error);
}

}  // namespace
}  // namespace confute::internal

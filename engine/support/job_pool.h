// Runs several jobs at once, each on a thread of its own.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/support/msan.h"

namespace confute::internal {

// Each job calls `step` with its own number until that returns false. Job 0 runs on this thread.
// If a step throws, no more steps start, and the first exception is rethrown here.
inline void RunJobPool(size_t jobs, absl::FunctionRef<bool(size_t job)> step) {
  std::atomic<bool> has_error = false;
  std::exception_ptr error;
  const auto work = [&](size_t job) {
    const MsanChecks checks(MsanChecks::kOff);
    try {
      while (!has_error && step(job)) {
      }
    } catch (...) {
      if (!has_error.exchange(true)) error = std::current_exception();
    }
  };
  std::vector<std::thread> threads;
  try {
    for (size_t job = 1; job < jobs; ++job) threads.emplace_back(work, job);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
  }
  work(0);
  for (std::thread& thread : threads) thread.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace confute::internal

// Runs libFuzzer for a hunt: once, or with --keep_going again after each crash.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/fuzz/hunt_log.h"

namespace confute::internal {

// What is left of -runs and -max_total_time, which hold for all rounds together.
class HuntBudget {
 public:
  explicit HuntBudget(const Flags& flags);

  bool IsSpent(uint64_t runs) const;
  std::vector<std::string> AsFlags(uint64_t runs) const;

 private:
  int64_t max_runs_;
  std::optional<Clock::time_point> deadline_;
};

// A different seed for libFuzzer, which is never zero, for each round or turn.
std::string SeedFlag(uint64_t seed, uint64_t round);

// Returns how the last round ended, or nothing in the process that is to fuzz. `arguments` go to
// libFuzzer after the user's. `on_tick` is called several times a second. Throws Error.
std::optional<FuzzerEnd> RunRounds(Target& target, const Mapping<LastInput>& last_input,
                                   const std::vector<std::string>& arguments, HuntLog& log,
                                   absl::FunctionRef<void()> on_tick);

}  // namespace confute::internal

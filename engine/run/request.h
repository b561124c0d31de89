// What a Runner can be asked to do.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "engine/choice/replay_supplier.h"
#include "engine/choice/tree.h"
#include "engine/support/clock.h"
#include "engine/support/random.h"

namespace confute::internal {

struct RunOptions {
  Duration time_limit = std::chrono::seconds(10);
  bool fresh = false;      // In a process that has run nothing else.
  bool describe = false;   // Print the values.
  bool skip_body = false;  // Only draw the arguments.
  bool check_leaks = false;
  bool trace_edges = false;  // Count the edges that the body reaches.
  // Count what libFuzzer would: also the edges of generators, the extra counters and the score.
  bool trace_features = false;
  bool log_comparisons = false;
  bool time_edges = false;  // Needs `trace_edges` and `log_comparisons`.
  bool is_interruptible = true;
  bool bounded = false;       // Skip a case that is not smaller than the runner's bound.
  uint64_t repeat_group = 0;  // If not zero, skip a case that was run before in this group.
};

// An edited case, and how to fill in the choices that it lacks.
struct EditedCase {
  CaseView view;
  ReplayOptions replay = {};
};

// One case to run: as bytes, or as choices.
using RunnerInput = std::variant<std::string_view, EditedCase>;

struct Proposal {
  Case script;
  ReplayOptions replay = {};
};

// Makes the `index`th candidate of a search. It runs in the worker, which is a fork of this
// process, so a pointer to it is good there.
using Proposer = Proposal (*)(const Tree& bound, uint64_t index, Random& random);

// Tries candidates until one fails, with no message to the runner in between.
struct Search {
  Proposer propose = nullptr;
  uint64_t seed = 0;
  uint64_t first_index = 0;
  uint64_t max_tries = 0;
  Duration max_time = Duration::max();  // Checked between tries.
};

// Tries new cases until one fails. It goes on from where the runner's last sweep stopped.
struct Sweep {
  enum class Order : uint8_t { kRandom, kEnumerated };

  Order order = Order::kRandom;
  uint64_t seed = 0;
  uint64_t max_tries = 0;
  Duration max_time{};                                 // Checked between tries.
  std::optional<uint64_t> first_index = std::nullopt;  // Starts a random sweep elsewhere.
};

// Many cases, which run one after another until one fails.
using Batch = std::variant<Search, Sweep>;

// The counts of all the sweeps of one runner.
struct SweepTally {
  uint64_t tried = 0;
  uint64_t passed = 0;
  uint64_t rejected = 0;  // Excludes rejected cases that then crashed on their default values.
  uint64_t repeats = 0;
  const char* reject_reason = nullptr;
  const char* unverified_reason = nullptr;  // Why a case that passed may have failed unnoticed.
  const char* caveat = nullptr;
};

struct MemoryLimits {
  size_t resident_mb = 2048;  // Zero means no limit.
  size_t allocation_mb = 2048;
};

}  // namespace confute::internal

// Parses a stress tester's command line.
#pragma once

#include <confute/internal/contest.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/run/request.h"
#include "engine/stress/launch.h"

namespace confute::internal {

// A program, given as a file that may need compiling or as a command. Both are empty if it is
// absent.
struct ProgramSpec {
  std::string file;
  CommandLine command;

  bool is_given() const { return !file.empty() || !command.empty(); }
};

struct StressOptions {
  bool wants_help = false;
  bool only_generates = false;
  std::string test_dir;
  std::optional<uint64_t> num_tests;
  std::optional<uint64_t> seed;
  unsigned jobs = 1;
  std::string replay;
  std::string json;

  ProgramSpec user;
  ProgramSpec correct;
  ProgramSpec checker;
  ProgramSpec validator;
  CommandLine compiler;
  CommandLine compiler_flags;

  ProcessLimits limits = {.time = std::chrono::seconds(2),
                          .memory_bytes = uint64_t{512} << 20,
                          .output_bytes = uint64_t{64} << 20};
  std::optional<Duration> correct_time_limit;
  uint64_t max_compared_bytes = UINT64_MAX;
  Duration shrink_time = std::chrono::seconds(20);
  std::optional<CompareBy> compare_by;
  std::optional<double> epsilon;

  CompareOptions comparison() const;
  // For the reference, the checker and the validator, which need not be fast or small.
  ProcessLimits lenient_limits() const;
};

// `arguments` excludes the program's name. Throws Error if they are wrong.
StressOptions ParseStressOptions(std::span<const std::string_view> arguments);

std::string StressHelp(std::string_view program);

}  // namespace confute::internal

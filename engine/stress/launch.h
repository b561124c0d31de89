// Describes one run of another program, and how it ended.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace confute::internal {

using CommandLine = std::vector<std::string>;

struct ProcessLimits {
  // Limits CPU time, and separately time asleep. Waiting for a free core counts as neither.
  std::chrono::nanoseconds time{};
  uint64_t memory_bytes = 0;  // Resident memory. The stack may take all of it.
  uint64_t output_bytes = 0;
};

struct Launch {
  CommandLine command;
  std::string input = "/dev/null";
  std::string output = "/dev/null";  // It must exist.
  ProcessLimits limits;
};

enum class Ending : uint8_t {
  kExit,
  kSignal,
  kTimeLimit,
  kMemoryLimit,
  kOutputLimit,
  kNotStarted,
};

struct Completion {
  Ending ending = Ending::kExit;
  int code = 0;        // The exit status, the signal, or the errno of a failed start.
  std::string errors;  // The start and the end of its standard error.

  bool succeeded() const { return ending == Ending::kExit && code == 0; }
};

// Returns the rest of a sentence such as "the checker exited with status 3".
std::string DescribeEnding(const Completion& completion, const ProcessLimits& limits);

}  // namespace confute::internal

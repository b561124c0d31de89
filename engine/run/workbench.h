// The memory that a runner shares with its workers.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "engine/choice/case.h"
#include "engine/choice/transcript.h"
#include "engine/run/comparisons.h"
#include "engine/run/execution.h"
#include "engine/run/request.h"

namespace confute::internal {

// One byte on a pipe says that the workbench is ready for the other side.
enum Message : char {
  kRunMessage = 'r',     // Runner to worker.
  kDoneMessage = 'd',    // Worker to runner.
  kDeathMessage = 'x',   // Fork server to runner: a worker ended, and another is on its way.
  kNoForkMessage = 'f',  // Fork server to runner: `wait_status` holds errno.
};

struct Workbench {
  enum class Task : uint8_t { kInput, kScript, kSearch };
  static constexpr size_t kMaxEdges = size_t{1} << 24;

  // Written by the runner.
  Task task = Task::kInput;
  RunOptions options;
  ReplayOptions replay;
  Search search;
  size_t input_size = 0;
  uint64_t bound_length = 0;
  std::atomic<bool> is_out_of_memory = false;  // Why the runner is stopping the worker.
  std::atomic<bool> is_closing = false;

  // Written by the fork server.
  std::atomic<pid_t> worker = 0;
  int wait_status = 0;

  // Written by the worker.
  std::atomic<uint64_t> tries = 0;  // Both counts only ever grow.
  std::atomic<uint64_t> calls = 0;
  bool has_started = false;
  bool has_verdict = false;
  Verdict verdict = Verdict::kPassed;
  const char* reject_reason = nullptr;
  RawFailure failure;
  uint64_t recent_cases[size_t{1} << 16];

  char input[kMaxInputBytes];
  Tape script;
  Tape bound;
  Tape recording;
  Transcript transcript;
  uint8_t edges[kMaxEdges];
  ComparisonLog comparisons;
};

}  // namespace confute::internal

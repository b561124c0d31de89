// The memory that a runner shares with its workers.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "engine/choice/case.h"
#include "engine/choice/transcript.h"
#include "engine/choice/tried_cases.h"
#include "engine/run/execution.h"
#include "engine/run/request.h"
#include "engine/run/run_memory.h"
#include "engine/run/trace_log.h"

namespace confute::internal {

// A byte on a pipe only wakes the other side, which then looks here to see what has happened. A
// worker can die at any moment, even between requests, so bytes may be lost or left over.
enum Message : char {
  kWakeMessage = 'w',
  kDeathMessage = 'x',    // From the fork server: a worker ended, and another is on its way.
  kNoForkMessage = 'f',   // From the fork server: `wait_status` holds errno.
  kNoStartMessage = 's',  // From the fork server: a worker ended before it was ready.
  kNoInputMessage = 'i',  // From a worker: the program's start read standard input.
};

struct WorkerMemory : RunMemory {
  enum class Task : uint8_t { kInput, kScript, kBatch };

  // Written by the runner.
  Property property;
  MemoryLimits limits;
  FixedText<4096> restart_point;
  bool has_input = false;                    // Whether standard input is not /dev/null.
  std::atomic<uint64_t> posted_request = 0;  // Raised once all the rest is in place.
  Task task = Task::kInput;
  RunOptions options;
  ReplayOptions replay;
  Batch batch;
  size_t input_size = 0;
  std::atomic<FailureKind> exceeded_limit = FailureKind::kTimeout;  // What StopSignal() means.
  std::atomic<bool> is_closing = false;

  // Written by the fork server.
  std::atomic<pid_t> worker = 0;
  int wait_status = 0;

  // Written by the worker.
  std::atomic<pid_t> ready_worker = 0;
  std::atomic<uint64_t> started_request = 0;
  std::atomic<uint64_t> finished_request = 0;
  std::atomic<pid_t> started_by = 0;
  bool has_verdict = false;
  Verdict verdict = Verdict::kPassed;
  const char* reject_reason = nullptr;
  RawFailure failure;
  double score = 0;
  bool have_rejections_leaked = false;
  uint64_t recent_cases[size_t{1} << 16];

  char input[kMaxInputBytes];
  CaseBuffer script;
  CaseBuffer recording;
  Transcript transcript;
  TraceLog trace;
  TriedCases tried_cases;
};

}  // namespace confute::internal

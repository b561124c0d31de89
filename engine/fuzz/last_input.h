// The fuzzer's current input and state, which its watchdog and the hunt that started it read.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/campaign/totals.h"
#include "engine/failure/failure.h"
#include "engine/fuzz/input_sample.h"
#include "engine/fuzz/saved_failures.h"
#include "engine/process/stall_watch.h"
#include "engine/run/case_files.h"
#include "engine/support/limits.h"

namespace confute::internal {

struct LastInput {
  // The hunt's additions to libFuzzer's arguments, each ended by a NUL.
  FixedText<8192> more_arguments;

  pid_t supervisor = 0;  // In a job of a campaign, the process that started it.

  std::atomic<uint64_t> runs = 0;
  std::atomic<uint64_t> rejected = 0;
  std::atomic<uint64_t> edges = 0;  // These two are read from libFuzzer's log.
  std::atomic<uint64_t> corpus = 0;
  std::atomic<bool> is_running = false;
  std::atomic<bool> has_loaded_corpus = false;
  std::atomic<bool> should_stop = false;  // Asks the fuzzer to end once its run is over.
  bool has_finished = false;              // libFuzzer ended by itself.
  int stop_signal = 0;                    // The signal by which it was stopped from outside.

  // The last run in which a crash began, and the thread that has to report it.
  std::atomic<uint64_t> crashing_run = 0;
  std::optional<StallWatch> crashing_thread;
  bool has_failed = false;  // While false, `failure` holds only how that crash began.
  RawFailure failure;

  // The input is copied, since libFuzzer frees its own before it looks for leaks.
  size_t size = 0;
  char bytes[kMaxInputBytes];

  SavedFailures saved;  // Used only with --keep_going.
  InputSample sample;   // Filled only in a hunt.
  CaseFiles files;

  std::string_view view() const { return {bytes, size}; }
  FuzzerCounts counts() const { return {runs, rejected, edges, corpus}; }
  bool is_crashing() const { return crashing_run != 0 && crashing_run == runs; }

  void BeginCrash(const RawFailure& cause) {
    failure = cause;
    crashing_thread.emplace();
    crashing_run = runs.load();
  }
};

}  // namespace confute::internal

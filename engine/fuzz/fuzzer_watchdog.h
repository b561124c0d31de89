// Ends a run that hangs, whatever it has done to timers, signals or the allocator.
//
// libFuzzer's own timer is lost as soon as the code under test calls alarm, and its crash report
// waits for ever if the crash was inside malloc. So a thread keeps the time instead. It asks
// libFuzzer for the report, and saves the input itself if none comes.
#pragma once

#include <pthread.h>

#include "engine/flags/flags.h"
#include "engine/fuzz/crash_reporter.h"
#include "engine/fuzz/last_input.h"
#include "engine/support/clock.h"

namespace confute::internal {

class FuzzerWatchdog {
 public:
  FuzzerWatchdog(const Flags& flags, LastInput& input, const CrashReporter& reporter);

  // Watches the calling thread until the process ends. Returns false if no thread could be started.
  bool Start();

 private:
  [[noreturn]] void Watch();
  // How long the present run may take.
  Duration TimeLimit() const;
  void WatchRun();
  void WatchCrashReport();

  LastInput& input_;
  const CrashReporter& reporter_;
  pthread_t thread_{};
  Duration timeout_;
  Duration total_time_;
  bool has_own_timeout_;
  // These add up intervals and ignore the clock, so that a suspended process does not time out.
  Duration elapsed_{};
  Duration in_run_{};
  Duration in_report_{};
  Duration stalled_{};
  bool has_sent_alarm_ = false;
};

}  // namespace confute::internal

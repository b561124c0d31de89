#include "engine/fuzz/fuzzer_watchdog.h"

#include <sys/time.h>

#include <thread>
#include <utility>

#include "engine/fuzz/fuzzer_signals.h"
#include "engine/process/threads.h"
#include "engine/run/races.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

constexpr Duration kWatchdogInterval = std::chrono::milliseconds(100);
constexpr Duration kLibFuzzerTimeout = std::chrono::seconds(1200);
// The limit on a run that is under way when -max_total_time is up, unless -timeout was given.
constexpr Duration kLastRunLimit = std::chrono::seconds(10);
// How long libFuzzer's handler may take to start, or may wait for a lock.
constexpr Duration kHandlerLimit = std::chrono::seconds(1);
// Symbolizing a large program is slow.
constexpr Duration kReportLimit = std::chrono::minutes(2);

}  // namespace

FuzzerWatchdog::FuzzerWatchdog(const Flags& flags, LastInput& input, const CrashReporter& reporter)
    : input_(input),
      reporter_(reporter),
      timeout_(flags.EngineTimeLimit("timeout").value_or(
          flags.EngineFlag("timeout") ? Duration::max() : kLibFuzzerTimeout)),
      total_time_(flags.EngineTimeLimit("max_total_time").value_or(Duration::max())),
      has_own_timeout_(flags.EngineNumber("timeout") > 0) {}

bool FuzzerWatchdog::Start() {
  thread_ = pthread_self();
  AllowRaces(&input_, sizeof(input_));
  const auto watch = [](void* self) -> void* {
    const MsanChecks checks(MsanChecks::kOff);
    static_cast<FuzzerWatchdog*>(self)->Watch();
  };
  if (StartBackgroundThread(watch, this) != 0) return false;
  // libFuzzer's ticks would reach a handler that the property installs for its own alarms.
  const itimerval never{};
  setitimer(ITIMER_REAL, &never, nullptr);
  return true;
}

void FuzzerWatchdog::Watch() {
  for (uint64_t run = 0;; elapsed_ += kWatchdogInterval) {
    std::this_thread::sleep_for(kWatchdogInterval);
    if (const uint64_t now = input_.runs; std::exchange(run, now) != now) {
      in_run_ = in_report_ = stalled_ = {};
      has_sent_alarm_ = false;
    } else if (input_.is_crashing()) {
      WatchCrashReport();
    } else if (input_.is_running) {
      WatchRun();
    }
  }
}

Duration FuzzerWatchdog::TimeLimit() const {
  const bool is_last_run = elapsed_ >= total_time_ && !has_own_timeout_;
  return is_last_run ? kLastRunLimit : timeout_;
}

void FuzzerWatchdog::WatchRun() {
  in_run_ += kWatchdogInterval;
  if (in_run_ < TimeLimit()) return;
  if (in_run_ >= timeout_ && !std::exchange(has_sent_alarm_, true)) return SendAlarm(thread_);
  if (has_sent_alarm_ && in_run_ < timeout_ + kHandlerLimit) return;
  input_.failure.SetKind(FailureKind::kTimeout);
  reporter_.ReportInPlaceOfLibFuzzer();
}

void FuzzerWatchdog::WatchCrashReport() {
  in_report_ += kWatchdogInterval;
  stalled_ = input_.crashing_thread->IsStalled() ? stalled_ + kWatchdogInterval : Duration::zero();
  if (stalled_ >= kHandlerLimit || in_report_ >= kReportLimit) reporter_.ReportInPlaceOfLibFuzzer();
}

}  // namespace confute::internal

#include "engine/driver/fuzzer_signals.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/algorithm/container.h"
#include "engine/run/execution.h"
#include "engine/run/fatal_hooks.h"

namespace confute::internal {
namespace {

constexpr int kCrashSignals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
// libFuzzer takes each of these for a request to end quietly.
constexpr int kStopSignals[] = {SIGINT, SIGTERM, SIGUSR1, SIGUSR2};

struct Handlers {
  struct sigaction of_program;
  struct sigaction of_fuzzer;
};

constinit Handlers handlers[NSIG] = {};
constinit LastInput* watched_input = nullptr;

bool IsLibFuzzers(int signal) {
  return handlers[signal].of_fuzzer.sa_handler != handlers[signal].of_program.sa_handler;
}

// The signal comes again once this handler has returned, so none of our frames is in the report.
void PassOn(int signal, const siginfo_t& info) {
  sigaction(signal, &handlers[signal].of_fuzzer, nullptr);
  const bool faults_again = info.si_code > 0 && absl::c_linear_search(kCrashSignals, signal);
  if (!faults_again) raise(signal);
}

void OnCrashSignal(int signal, siginfo_t* info, void* /*context*/) {
  if (!watched_input->is_crashing()) {
    RawFailure failure;
    signal == SIGALRM ? failure.Reset(FailureKind::kTimeout, "", "timeout")
                      : failure.SetSignal(signal);
    failure.stack.Capture();
    watched_input->BeginCrash(failure);
  }
  PassOn(signal, *info);
}

void OnStopSignal(int signal, siginfo_t* info, void* /*context*/) {
  if (info->si_code > 0 || info->si_pid != getpid() || RunningCase() == nullptr) {
    watched_input->stop_signal = signal;
    return PassOn(signal, *info);
  }
  // A shell ignores SIGINT on behalf of its background jobs.
  if (handlers[signal].of_program.sa_handler == SIG_IGN && signal != SIGINT) return;
  RawFailure failure;
  failure.SetSignal(signal);
  ReportFatal(failure);
  RestoreCrashHandlers();
  std::abort();
}

void Intercept(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void NoteSignalsOfProgram() {
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, nullptr, &handlers[signal].of_program);
}

void WatchSignals(LastInput& last_input) {
  watched_input = &last_input;
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, nullptr, &handlers[signal].of_fuzzer);
  for (const int signal : kCrashSignals) {
    if (IsLibFuzzers(signal)) Intercept(signal, OnCrashSignal);
  }
  for (const int signal : kStopSignals) {
    if (IsLibFuzzers(signal)) Intercept(signal, OnStopSignal);
  }
}

void RestoreCrashHandlers() {
  if (watched_input == nullptr) return;
  for (const int signal : kCrashSignals) sigaction(signal, &handlers[signal].of_fuzzer, nullptr);
}

void DropCrashHandlers() {
  const auto drop = [](int signal) {
    if (IsLibFuzzers(signal)) sigaction(signal, &handlers[signal].of_program, nullptr);
  };
  if (watched_input == nullptr) return;
  absl::c_for_each(kCrashSignals, drop);
  absl::c_for_each(kStopSignals, drop);
}

void SendAlarm(pthread_t thread) {
  if (!IsLibFuzzers(SIGALRM)) return;
  Intercept(SIGALRM, OnCrashSignal);
  pthread_kill(thread, SIGALRM);
}

}  // namespace confute::internal

#include "engine/fuzz/fuzzer_signals.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/algorithm/container.h"
#include "engine/failure/sanitizers.h"
#include "engine/run/execution.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr int kCrashSignals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
// libFuzzer takes each of these for a request to end quietly.
constexpr int kStopSignals[] = {SIGINT, SIGTERM, SIGUSR1, SIGUSR2};
// Each of these would end the process with no crash file, or be taken for a tick of libFuzzer's.
constexpr int kOtherSignals[] = {SIGHUP,  SIGQUIT, SIGTRAP,   SIGPIPE, SIGSYS,
                                 SIGXFSZ, SIGALRM, SIGVTALRM, SIGPROF};

using SignalActions = struct sigaction[NSIG];

// What each signal did before libFuzzer installed its handlers, and after.
constinit SignalActions program_actions = {};
constinit SignalActions fuzzer_actions = {};
constinit LastInput* watched_input = nullptr;

bool IsLibFuzzers(int signal) {
  return fuzzer_actions[signal].sa_handler != program_actions[signal].sa_handler;
}

// Hands a signal to libFuzzer. It is delivered again after our handler returns, so that none of our
// frames is in the report.
void PassOn(int signal, const siginfo_t& info) {
  sigaction(signal, &fuzzer_actions[signal], nullptr);
  const bool faults_again = info.si_code > 0 && absl::c_linear_search(kCrashSignals, signal);
  if (!faults_again) raise(signal);
}

void OnCrashSignal(int signal, siginfo_t* info, void* /*context*/) {
  if (!watched_input->is_crashing()) {
    RawFailure failure;
    signal == SIGALRM ? failure.SetKind(FailureKind::kTimeout) : failure.SetSignal(signal);
    failure.stack.Capture();
    watched_input->BeginCrash(failure);
  }
  PassOn(signal, *info);
}

bool IsCausedByCase(int signal, const siginfo_t& info) {
  if (RunningCase() == nullptr) return false;
  if (signal == SIGPIPE && (HasNoReader(STDOUT_FILENO) || HasNoReader(STDERR_FILENO))) return false;
  const bool is_from_terminal = signal == SIGINT || signal == SIGHUP || signal == SIGQUIT;
  return info.si_code > 0 ? !is_from_terminal : info.si_code == SI_TIMER || info.si_pid == getpid();
}

void OnStopSignal(int signal, siginfo_t* info, void* /*context*/) {
  if (!IsCausedByCase(signal, *info)) {
    if (signal == SIGALRM) return;  // libFuzzer would ignore it too.
    watched_input->stop_signal = signal;
    return PassOn(signal, *info);
  }
  // A shell ignores SIGINT on behalf of its background jobs.
  if (program_actions[signal].sa_handler == SIG_IGN && signal != SIGINT) return;
  RawFailure failure;
  failure.SetSignal(signal);
  ReportFatal(failure);
  RestoreCrashHandlers();
  std::abort();
}

void ReadActions(SignalActions& actions) {
  for (int signal = 1; signal < NSIG; ++signal) sigaction(signal, nullptr, &actions[signal]);
}

}  // namespace

void NoteSignalsOfProgram() { ReadActions(program_actions); }

void WatchSignals(LastInput& last_input, bool has_ticks) {
  watched_input = &last_input;
  ReadActions(fuzzer_actions);
  for (const int signal : kCrashSignals) {
    if (IsLibFuzzers(signal)) SetSignalHandler(signal, OnCrashSignal);
  }
  for (const int signal : kStopSignals) {
    if (IsLibFuzzers(signal)) SetSignalHandler(signal, OnStopSignal);
  }
  for (const int signal : kOtherSignals) {
    if (program_actions[signal].sa_handler == SIG_DFL && (signal != SIGALRM || !has_ticks))
      SetSignalHandler(signal, OnStopSignal);
  }
}

void RestoreCrashHandlers() {
  if (watched_input == nullptr) return;
  for (const int signal : kCrashSignals) sigaction(signal, &fuzzer_actions[signal], nullptr);
}

void DropCrashHandlers() {
  if (watched_input == nullptr) return;
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_sigaction == OnCrashSignal || action.sa_sigaction == OnStopSignal)
      sigaction(signal, &program_actions[signal], nullptr);
  }
  // libFuzzer's callback would write a crash file.
  if (__sanitizer_set_death_callback != nullptr) __sanitizer_set_death_callback(nullptr);
}

void SendAlarm(pthread_t thread) {
  if (!IsLibFuzzers(SIGALRM)) return;
  SetSignalHandler(SIGALRM, OnCrashSignal);
  pthread_kill(thread, SIGALRM);
}

}  // namespace confute::internal

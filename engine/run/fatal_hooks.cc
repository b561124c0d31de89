#include "engine/run/fatal_hooks.h"

#include <confute/internal/scheduler.h>
#include <cxxabi.h>
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <typeinfo>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/failure/bad_access.h"
#include "engine/failure/sanitizers.h"
#include "engine/failure/undefined_behavior.h"
#include "engine/process/lifetime.h"
#include "engine/process/threads.h"
#include "engine/run/children.h"
#include "engine/run/execution.h"
#include "engine/run/races.h"
#include "engine/support/files.h"
#include "engine/support/mapping.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

constexpr int kLibFuzzerOutOfMemoryCode = 71;

constinit std::terminate_handler previous_terminate = nullptr;
// The C++ runtime's own handler, saved before the program's initializers can replace it.
constinit std::terminate_handler default_terminate = nullptr;
[[gnu::constructor(101)]] void NoteDefaultTerminate() { default_terminate = std::get_terminate(); }
constinit std::atomic<void (*)()> exit_callback = nullptr;
constinit pid_t exit_callback_process = 0;
constinit bool has_called_exit = false;
// Set between a report that UBSan recovers from and its summary.
constinit thread_local bool is_recovering = false;

void RunExitCallback() {
  const MsanChecks checks(MsanChecks::kOff);
  if (getpid() != exit_callback_process) return;
  if (const auto callback = exit_callback.exchange(nullptr)) callback();
}

void SetUncaughtException(RawFailure& failure) {
  const char* mangled = abi::__cxa_current_exception_type()->name();
  char* demangled = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  const std::string_view type = demangled != nullptr ? demangled : mangled;
  failure.Reset(FailureKind::kException, type, "uncaught ");
  failure.message += type;
  std::free(demangled);
  try {
    throw;
  } catch (const std::exception& exception) {
    (failure.message += "\n") += exception.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): its type is all that can be said.
  }
}

}  // namespace

// ClusterFuzz skips frames with "assert" in their names, and so files the bug under the user's.
inline namespace assertion {

void OnTerminate() {
  JumpOutIfLeavingCase();
  LeaveSchedule();
  RawFailure failure(FailureKind::kAbort, "terminate", "std::terminate");
  if (abi::__cxa_current_exception_type() != nullptr) SetUncaughtException(failure);
  ReportFatal(failure);
  // The default would print the exception's text again, unescaped.
  const bool is_reported =
      GetFailureHandler() != nullptr && previous_terminate == default_terminate;
  if (previous_terminate != nullptr && !is_reported) previous_terminate();
  std::abort();
}

}  // namespace assertion
namespace {

void OnExit(int status, void* /*argument*/) {
  if (RunningCase() == nullptr) {
    // What the sanitizers find from here on belongs to no one case.
    SetFailureHandler(nullptr);
    RunExitCallback();
    return;
  }
  has_called_exit = true;
  RawFailure failure;
  failure.SetExit(status);
  ReportFatal(failure);
}

// Otherwise the process would end with no crash file, and perhaps with a status of success.
void OnAbruptExit(int status) {
  if (RunningCase() == nullptr || GetFailureHandler() == nullptr || has_called_exit) return;
  RawFailure failure;
  failure.SetExit(status);
  ReportFatal(failure);
  if (GetFailureHandler()->WantsAbort()) std::abort();
}

// libFuzzer ends every failure that it handles itself with _Exit. If it does so from a signal
// handler, the signal being handled is blocked.
void OnImmediateExit(int status) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  const auto is_handling = [&](int signal) { return sigismember(&blocked, signal) == 1; };
  if (is_handling(SIGINT) || is_handling(SIGTERM)) return;
  if (RunningCase() == nullptr && status != kLibFuzzerOutOfMemoryCode) return;

  RawFailure failure;
  failure.SetExit(status);
  if (status == kLibFuzzerOutOfMemoryCode) failure.SetKind(FailureKind::kOutOfMemory);
  if (is_handling(SIGALRM)) failure.SetKind(FailureKind::kTimeout);
  for (const int signal : kFaultSignals) {
    if (is_handling(signal)) failure.SetSignal(signal);
  }
  failure.kind == FailureKind::kExit ? OnAbruptExit(status) : ReportFatal(failure);
}

// Reads "SUMMARY: SomeSanitizer: cause and more".
void SetFromSummary(std::string_view summary, RawFailure& failure) {
  const auto skip_field = [&] {
    summary.remove_prefix(std::min(summary.find(": ") + 2, summary.size()));
  };
  skip_field();
  const std::string_view tool = summary.substr(0, summary.find(':'));
  skip_field();
  const std::string_view cause = summary.substr(0, summary.find(' '));

  constexpr std::pair<std::string_view, int> kSignals[] = {{"SEGV", SIGSEGV}, {"BUS", SIGBUS},
                                                           {"FPE", SIGFPE},   {"ILL", SIGILL},
                                                           {"TRAP", SIGTRAP}, {"ABRT", SIGABRT}};
  for (const auto& [name, signal] : kSignals) {
    if (cause == name) return failure.SetSignal(signal);
  }
  if (cause == "stack-overflow") {
    failure.SetKind(FailureKind::kStackOverflow);
  } else if (summary.find(" leaked in ") != std::string_view::npos) {
    failure.SetKind(FailureKind::kLeak);
  } else {
    failure.Reset(FailureKind::kOtherSanitizer, cause, tool);
    (failure.message += " found ") += cause == "data" ? "a data race" : cause;
  }
}

void OnAddressError() {
  const std::string_view cause = Indirect(__asan_get_report_description)();
  // Only the summary will name the signal.
  if (cause == "signal" || cause == "null-deref" || cause.starts_with("wild-")) return;
  RawFailure failure;
  if (cause == "stack-overflow") {
    failure.SetKind(FailureKind::kStackOverflow);
  } else if (cause == "out-of-memory" || cause == "allocation-size-too-big") {
    failure.SetKind(FailureKind::kOutOfMemory);
  } else {
    failure.Reset(FailureKind::kAddressSanitizer, cause, cause);
    DescribeAddressError(failure);
  }
  ReportFatal(failure);
}

void OnUndefinedBehavior() {
  const char* cause = nullptr;
  const char* message = nullptr;
  const char* file = nullptr;
  unsigned line = 0;
  unsigned column = 0;
  char* address = nullptr;
  __ubsan_get_current_report_data(&cause, &message, &file, &line, &column, &address);
  is_recovering = !IsUndefinedBehaviorFatal(cause);
  if (is_recovering) return;
  // The runtime capitalizes the message for this interface.
  const char initial = absl::ascii_tolower(static_cast<unsigned char>(*message));
  RawFailure failure(FailureKind::kUndefinedSanitizer, cause, {&initial, 1});
  failure.message += *message == '\0' ? "" : message + 1;
  failure.file = line == 0 ? "" : file;
  failure.line = static_cast<int>(line);
  ReportFatal(failure);
}

}  // namespace

void WriteToSanitizerLog(const char* line) {
  if (__sanitizer::Printf != nullptr) return __sanitizer::Printf("%s\n", line);
  WriteAll(STDERR_FILENO, line);
  WriteAll(STDERR_FILENO, "\n");
}

void SetExitCallback(void (*callback)()) {
  exit_callback = callback;
  exit_callback_process = getpid();
}

void ReportFatal(RawFailure& failure) {
  const MsanChecks checks(MsanChecks::kOff);
  LeaveSchedule();
  if (GetFailureHandler() == nullptr || IsChildOfCase()) return SendToParent(failure);
  // The stack at a leak check says nothing about the leak.
  if (failure.kind != FailureKind::kLeak) failure.stack.Capture();
  GetFailureHandler()->OnFatal(failure);
}

void InstallFatalHooks() {
  if (const std::terminate_handler previous = std::set_terminate(OnTerminate);
      previous != OnTerminate) {
    previous_terminate = previous;
  }
  on_exit(OnExit, nullptr);
  at_quick_exit([] { OnAbruptExit(0); });
  AllowRacesInFeedback();
  UseOwnSignalStack();
}

void SetSignalHandler(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

void UseOwnSignalStack() {
  struct SignalStack {
    char bytes[size_t{1} << 20];
  };
  // Not on the heap, where a child of fork, which lacks this thread, would take it for a leak.
  alignas(Mapping<SignalStack>) thread_local char storage[sizeof(Mapping<SignalStack>)];
  thread_local auto* const memory = new (storage) Mapping<SignalStack>;
  const stack_t stack = {.ss_sp = (*memory)->bytes, .ss_flags = 0, .ss_size = sizeof(SignalStack)};
  sigaltstack(&stack, nullptr);
}

}  // namespace confute::internal

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

// These three must be strong, or they would lose to the runtimes' own defaults.
#ifndef CONFUTE_NO_SANITIZER_HOOKS
void __asan_on_error() { confute::internal::OnAddressError(); }

void __ubsan_on_report() { confute::internal::OnUndefinedBehavior(); }

void __sanitizer_report_error_summary(const char* summary) {
  using namespace confute::internal;  // NOLINT(google-build-using-namespace)
  const MsanChecks checks(MsanChecks::kOff);
  if (GetFailureHandler() == nullptr) return WriteToSanitizerLog(summary);
  if (std::exchange(is_recovering, false) && std::strstr(summary, "UndefinedBehavior") != nullptr)
    return GetFailureHandler()->OnSanitizerSummary(summary);
  RawFailure failure;
  SetFromSummary(summary, failure);
  if (failure.message.view().starts_with("ThreadSanitizer") && !GetFailureHandler()->IsLockFree()) {
    NoteRace(failure);
    GetFailureHandler()->OnSanitizerSummary(summary);
    return;
  }
  ReportFatal(failure);
  GetFailureHandler()->OnSanitizerSummary(summary);
  RunExitCallback();
}
#endif

[[gnu::weak, gnu::noreturn]] void __assert_fail(const char* condition, const char* file,
                                                unsigned line, const char* function) noexcept {
  confute::internal::RawFailure failure(confute::internal::FailureKind::kAssert, condition,
                                        "assert(");
  (failure.message += condition) += ")";
  failure.file = file;
  failure.line = static_cast<int>(line);
  confute::internal::ReportFatal(failure);
  using AssertFail = void (*)(const char*, const char*, unsigned, const char*);
  if (const auto original = reinterpret_cast<AssertFail>(dlsym(RTLD_NEXT, "__assert_fail"))) {
    original(condition, file, line, function);
  }
  std::abort();
}

[[gnu::weak]] void _Exit(int status) noexcept {
  confute::internal::OnImmediateExit(status);
  confute::internal::RunExitCallback();
  confute::internal::ExitNow(status);
}

// Strong, or it would lose to the sanitizers' own.
void _exit(int status) {
  confute::internal::OnAbruptExit(status);
  confute::internal::ExitNow(status);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

#include "engine/failure/failure.h"

#include <sys/wait.h>

#include <csignal>

#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

struct SignalName {
  int number;
  std::string_view name;
  std::string_view meaning;
};

constexpr SignalName kSignalNames[] = {
    {SIGSEGV, "SIGSEGV", "segmentation fault"},
    {SIGBUS, "SIGBUS", "bus error"},
    {SIGFPE, "SIGFPE", "arithmetic fault"},
    {SIGILL, "SIGILL", "illegal instruction"},
    {SIGTRAP, "SIGTRAP", "trap"},
    {SIGKILL, "SIGKILL", "killed"},
    {SIGINT, "SIGINT", "interrupt"},
    {SIGTERM, "SIGTERM", "request to end"},
    {SIGALRM, "SIGALRM", "alarm"},
    {SIGPIPE, "SIGPIPE", "broken pipe"},
    {SIGHUP, "SIGHUP", "hangup"},
    {SIGUSR1, "SIGUSR1", "user signal"},
    {SIGUSR2, "SIGUSR2", "user signal"},
};

}  // namespace

std::string_view NameOf(FailureKind kind) {
  constexpr std::string_view kNames[] = {
      "check", "exception", "assert",    "abort",     "signal",         "stack-overflow",
      "asan",  "ubsan",     "sanitizer", "leak",      "timeout",        "out-of-memory",
      "exit",  "deadlock",  "livelock",  "data-race", "use-after-free", "misuse"};
  static_assert(std::size(kNames) == static_cast<size_t>(FailureKind::kMisuse) + 1);
  return kNames[static_cast<size_t>(kind)];
}

std::string_view ArtifactKind(FailureKind kind) {
  if (kind == FailureKind::kLeak) return "leak";
  if (kind == FailureKind::kTimeout) return "timeout";
  return kind == FailureKind::kOutOfMemory ? "oom" : "crash";
}

CrashFileName NameCrashFile(std::string_view input, FailureKind kind) {
  CrashFileName name{};
  const size_t size = ArtifactKind(kind).copy(name.data(), name.size());
  name[size] = '-';
  const std::array digits = Sha1Digits(input);
  std::copy(digits.begin(), digits.end(), &name[size + 1]);
  return name;
}

bool IsOracle(FailureKind kind) {
  return kind == FailureKind::kCheck || kind == FailureKind::kException ||
         kind == FailureKind::kAssert || kind == FailureKind::kAbort || kind == FailureKind::kExit;
}

void RawFailure::Reset(FailureKind new_kind, std::string_view new_cause,
                       std::string_view new_message) {
  kind = new_kind;
  cause = new_cause;
  message = new_message;
  file = "";
  line = 0;
  stack.size = allocated.size = freed.size = earlier.size = 0;
  access = BadAccess();
}

void RawFailure::SetKind(FailureKind new_kind) {
  Reset(new_kind, "", NameOf(new_kind));
  if (kind == FailureKind::kOutOfMemory) message = "out of memory";
  if (kind == FailureKind::kStackOverflow) message = "stack overflow";
  if (kind == FailureKind::kLeak) message = "memory leak";
}

void RawFailure::SetSignal(int signal) {
  if (signal == SIGABRT) return SetKind(FailureKind::kAbort);
  for (const auto& [number, name, meaning] : kSignalNames) {
    if (number != signal) continue;
    Reset(FailureKind::kSignal, name, meaning);
    ((message += " (") += name) += ")";
    return;
  }
  const fmt::format_int number(signal);
  Reset(FailureKind::kSignal, number.c_str(), "signal ");
  message += number.c_str();
}

void RawFailure::SetExit(int status) {
  Reset(FailureKind::kExit, "", "exit(");
  (message += fmt::format_int(status).c_str()) += ")";
}

void RawFailure::SetDeath(int wait_status) {
  WIFSIGNALED(wait_status) ? SetSignal(WTERMSIG(wait_status)) : SetExit(WEXITSTATUS(wait_status));
}

}  // namespace confute::internal

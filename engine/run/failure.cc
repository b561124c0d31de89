#include "engine/run/failure.h"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <functional>
#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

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
    {SIGUSR1, "SIGUSR1", "user signal"},
    {SIGUSR2, "SIGUSR2", "user signal"},
};

// A function named like this fails on behalf of its callers, each of which is a bug of its own.
bool IsFailureHelper(const Frame& frame) {
  constexpr std::string_view kWords[] = {"abort", "assert",    "check",      "die",
                                         "error", "fail",      "fatal",      "panic",
                                         "throw", "terminate", "unreachable"};
  if (frame.function.find("::ConfuteBody") != std::string::npos) return false;
  std::string name = absl::AsciiStrToLower(frame.Name());
  name.erase(0, name.rfind(':') + 1);
  return std::any_of(std::begin(kWords), std::end(kWords),
                     [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

bool IsDeliberate(FailureKind kind) {
  return kind == FailureKind::kAbort || kind == FailureKind::kException ||
         kind == FailureKind::kExit;
}

// The stack can overflow in any function of a cycle, or in one that the cycle calls, so name the
// cycle by the first in alphabetical order of the frames that repeat.
template <class NameOfFrame>
std::optional<std::string> NameOfCycle(const std::vector<Frame>& stack, NameOfFrame name_of) {
  std::map<std::string, int> counts;
  for (const Frame& frame : stack) ++counts[std::invoke(name_of, frame)];
  for (const auto& [name, count] : counts) {
    if (count >= 3 && !name.empty()) return name;
  }
  return std::nullopt;
}

// The part of the failure's identity that comes from where it happened.
std::string PlaceKey(const Failure& failure) {
  // Where time or memory runs out is a matter of chance.
  if (failure.kind == FailureKind::kTimeout || failure.kind == FailureKind::kOutOfMemory) return "";
  // Several threads are stuck, and which of them reports it changes as a case shrinks.
  if (failure.kind == FailureKind::kDeadlock || failure.kind == FailureKind::kLivelock) return "";
  if (failure.kind == FailureKind::kStackOverflow)
    return NameOfCycle(failure.stack, &Frame::function).value_or("");
  std::string key = failure.location;
  if (IsDeliberate(failure.kind)) {
    const auto caller =
        std::find_if_not(failure.stack.begin(), failure.stack.end(), IsFailureHelper);
    if (caller != failure.stack.end()) key += caller->Location();
  }
  return key;
}

std::string Locate(const RawFailure& raw, const std::vector<Frame>& stack) {
  const std::string_view file = raw.file.view();
  if (!file.empty() && (stack.empty() || !IsSystemFile(file))) {
    return Format("{}:{}", BaseName(file), raw.line);
  }
  if (raw.kind == FailureKind::kStackOverflow) {
    if (const auto cycle = NameOfCycle(stack, &Frame::Location)) return *cycle;
  }
  return stack.empty() ? "" : stack.front().Location();
}

}  // namespace

std::string_view NameOf(FailureKind kind) {
  constexpr std::string_view kNames[] = {"check",     "exception",      "assert",   "abort",
                                         "signal",    "stack-overflow", "asan",     "ubsan",
                                         "sanitizer", "leak",           "timeout",  "out-of-memory",
                                         "exit",      "deadlock",       "livelock", "misuse"};
  static_assert(std::size(kNames) == static_cast<size_t>(FailureKind::kMisuse) + 1);
  return kNames[static_cast<size_t>(kind)];
}

void RawFailure::Reset(FailureKind new_kind, std::string_view new_cause,
                       std::string_view new_message) {
  kind = new_kind;
  cause = new_cause;
  message = new_message;
  file = "";
  line = 0;
  stack.size = 0;
}

void RawFailure::SetSignal(int signal) {
  if (signal == SIGABRT) return Reset(FailureKind::kAbort, "", "abort");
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

Failure Identify(const RawFailure& raw) {
  Failure failure;
  failure.kind = raw.kind;
  failure.message = raw.message.view();
  failure.stack = UserFrames(raw.stack);
  failure.location = Locate(raw, failure.stack);
  const uint64_t hash =
      HashBytes(PlaceKey(failure), HashBytes(raw.cause.view(), HashBytes(NameOf(raw.kind))));
  failure.id = Format("{:012x}", hash >> 16);
  return failure;
}

}  // namespace confute::internal

#include "engine/fuzz/fuzzer_process.h"

#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <optional>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/process/interrupt.h"
#include "engine/process/lifetime.h"
#include "engine/process/zygote.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr std::chrono::milliseconds kFuzzerWatchInterval(100);
constexpr int kLogPauseMs = 20;
// What libFuzzer exits with after SIGINT or SIGTERM.
constexpr int kLibFuzzerInterruptCode = 72;
// The fuzzer's own watchdog gets this long to act first, since it can say where the run is.
constexpr Duration kWatchdogHeadStart = std::chrono::seconds(2);
// With a buffer this large, one read takes all that a dead child has left in the pipe.
constexpr size_t kPipeCapacity = size_t{1} << 16;

// Returns a descriptor that becomes readable when the process ends. Older kernels have none.
Descriptor WatchProcess([[maybe_unused]] pid_t pid) {
#ifdef SYS_pidfd_open
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
#else
  return {};
#endif
}

bool IsSuspended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

// Returns the flags that a hunt needs and that the user did not give.
std::vector<std::string> DefaultArguments(const Target& target) {
  std::vector<std::string> arguments;
  const auto add = [&](std::string_view name, int64_t value) {
    if (!target.flags.EngineFlag(name)) arguments.push_back(Format("-{}={}", name, value));
  };
  // libFuzzer's own default would wait twenty minutes for a hang.
  add("timeout", target.Options().time_limit / std::chrono::seconds(1));
  add("print_funcs", 0);
  if (target.flags.EngineFlag("fork")) {
    // Otherwise libFuzzer would ignore these failures.
    add("ignore_timeouts", 0);
    add("ignore_ooms", 0);
  }
  return arguments;
}

// Adds the hunt's arguments after the user's, so that they take precedence.
void BecomeFuzzer(Flags& flags, const LastInput& last_input, int log) {
  dup2(log, STDERR_FILENO);
  close(log);
  DieOfBrokenPipes();
  ReleaseInterrupts();
  std::vector<std::string>& all = flags.engine_arguments;
  const std::vector<std::string> more =
      absl::StrSplit(std::string(last_input.more_arguments.view()), '\0', absl::SkipEmpty());
  all.insert(absl::c_find(all, kLastFlag), more.begin(), more.end());
}

// In a restarted fuzzer, the descriptors of the shared memory, the log and standard output.
constinit std::optional<PassedDescriptors> from_hunt;

}  // namespace

bool IsRestartedFuzzer() { return from_hunt.has_value(); }

LastInput& BecomeRestartedFuzzer(Flags& flags) {
  const auto [memory, log, output] = from_hunt.value();
  // The hunt has already shown what the program prints as it starts.
  std::fflush(nullptr);
  dup2(output, STDOUT_FILENO);
  LastInput& last_input = *MapSharedFile<LastInput>(memory);
  BecomeFuzzer(flags, last_input, log);
  return last_input;
}

FuzzerProcess::FuzzerProcess(Target& target, const Mapping<LastInput>& last_input,
                             std::vector<std::string> more_arguments)
    : last_input_(*last_input),
      time_limit_(target.Options().time_limit),
      earlier_runs_(last_input->runs),
      log_(MakePipe()) {
  last_input_.is_running = last_input_.has_failed = last_input_.has_finished = false;
  last_input_.crashing_run = 0;
  last_input_.saved.is_last_worth_keeping = true;
  absl::c_move(DefaultArguments(target), std::back_inserter(more_arguments));
  last_input_.more_arguments = absl::StrJoin(more_arguments, std::string(1, '\0'));
  const pid_t parent = getpid();
  std::fflush(nullptr);
  pid_ = target.property.restart_point == nullptr
             ? fork()
             : ForkFromZygote([](const PassedDescriptors& passed) { from_hunt = passed; },
                              {last_input.file(), log_.writer.get(), STDOUT_FILENO});
  if (pid_ < 0) throw SystemError("cannot start the fuzzer");
  if (pid_ == 0) {
    DieWithParent(parent);
    BecomeFuzzer(target.flags, last_input_, dup(log_.writer.get()));
  }
  log_.writer.Close();
}

FuzzerEnd FuzzerProcess::Await(absl::FunctionRef<void(std::string_view)> read_log) {
  const int status = AwaitStatus(read_log);
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  LastInput& last = last_input_;
  if (code == kUsageExitCode && !last.is_running) return FuzzerEnd::kUsageError;
  // A crash counts as a failure even if its report was cut short.
  last.has_failed |= last.is_crashing();
  if (last.has_failed) return FuzzerEnd::kFailed;
  if (IsInterrupted()) return FuzzerEnd::kInterrupted;
  if (last.stop_signal == 0 && last.is_running) {
    last.failure.SetDeath(status);
    last.has_failed = true;
    return FuzzerEnd::kFailed;
  }
  const uint64_t runs = last.runs - earlier_runs_;
  const auto stopped = [&](std::string_view how) {
    return Error(Format("libFuzzer was ended {}, after {}", how, Count(runs, "run")));
  };
  if (const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : last.stop_signal)
    throw stopped(Format("by signal {}", signal));
  if (code == kLibFuzzerInterruptCode) throw stopped("by a signal");
  if (code == 0 && runs > 0 && !last.has_finished) throw stopped("by a thread that called exit");
  return code == 0 ? FuzzerEnd::kFinished : FuzzerEnd::kError;
}

int FuzzerProcess::AwaitStatus(absl::FunctionRef<void(std::string_view)> read_log) {
  const Descriptor end = WatchProcess(pid_);
  std::string buffer(kPipeCapacity, '\0');
  int status = 0;
  Clock::time_point next_check;
  // The end of the log proves nothing: the property may close it, or pass it to a child.
  for (bool was_stopped = false;;) {
    pollfd events[] = {{.fd = log_.reader.get(), .events = POLLIN, .revents = 0},
                       {.fd = end.get(), .events = POLLIN, .revents = 0}};
    poll(events, std::size(events), kFuzzerWatchInterval.count());
    const bool has_ended = waitpid(pid_, &status, WNOHANG) != 0;
    if (const int log = log_.reader.get(); TEMP_FAILURE_RETRY(PollForInput(log, 0)) > 0) {
      const ssize_t count = TEMP_FAILURE_RETRY(read(log, buffer.data(), buffer.size()));
      count > 0 ? read_log({buffer.data(), static_cast<size_t>(count)}) : log_.reader.Close();
      // libFuzzer writes a line in many pieces, and waking for each would cost it time.
      if (count > 0 && count < PIPE_BUF && !has_ended) PollForInput(end.get(), kLogPauseMs);
    }
    if (has_ended) break;
    read_log("");
    const bool must_stop =
        IsInterrupted() || (HasNoReader(STDERR_FILENO) && HasNoReader(STDOUT_FILENO));
    if (must_stop && !std::exchange(was_stopped, true)) kill(pid_, SIGTERM);
    if (Clock::now() < next_check) continue;
    next_check = Clock::now() + kFuzzerWatchInterval;
    for (const pid_t child : reaper_->NewChildren()) {
      if (child != pid_) waitpid(child, nullptr, WNOHANG);
    }
    KillIfStuck(must_stop);
  }
  reaper_.reset();
  last_input_.files.RemoveLeftovers();
  return status;
}

// A property that suspends its own process, or calls exec, stops the fuzzer's watchdog too.
void FuzzerProcess::KillIfStuck(bool must_stop) {
  LastInput& last = last_input_;
  const uint64_t run = last.runs;
  const bool is_in_same_run = std::exchange(watched_run_, run) == run && last.is_running &&
                              !last.has_failed && !last.is_crashing();
  time_in_run_ = is_in_same_run ? time_in_run_ + kFuzzerWatchInterval : Duration();
  const bool cannot_stop = must_stop && last.is_running && IsSuspended(pid_);
  if (time_in_run_ - kWatchdogHeadStart < time_limit_ && !cannot_stop) return;
  last.failure.SetKind(FailureKind::kTimeout);
  last.has_failed = !must_stop;
  kill(pid_, SIGKILL);
}

}  // namespace confute::internal

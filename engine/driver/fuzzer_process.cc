#include "engine/driver/fuzzer_process.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>

#include "absl/algorithm/container.h"
#include "engine/run/interrupt.h"
#include "engine/run/request.h"
#include "engine/support/descendants.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

constexpr int kFuzzerWatchIntervalMs = 100;
// So that one read takes all that a child has left.
constexpr size_t kPipeCapacity = size_t{1} << 16;

// Becomes readable when the process ends. Older kernels have none.
Descriptor WatchProcess([[maybe_unused]] pid_t pid) {
#ifdef SYS_pidfd_open
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
#else
  return {};
#endif
}

bool HasNoReader(int fd) {
  pollfd stream = {.fd = fd, .events = 0, .revents = 0};
  return poll(&stream, 1, 0) > 0 && (stream.revents & POLLERR) != 0;
}

}  // namespace

FuzzerProcess::FuzzerProcess() : log_(MakePipe()), earlier_children_(ChildrenOf(getpid())) {
  const pid_t parent = getpid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::fflush(nullptr);
  pid_ = fork();
  if (pid_ < 0) throw SystemError("cannot start the fuzzer");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(0);
    dup2(log_.writer.get(), STDERR_FILENO);
    DieOfBrokenPipes();
  }
  log_.writer.Close();
}

int FuzzerProcess::Await(absl::FunctionRef<void(std::string_view)> read_log) {
  const Descriptor end = WatchProcess(pid_);
  std::string buffer(kPipeCapacity, '\0');
  int status = 0;
  Clock::time_point next_reaping;
  // The end of the log is no sign: the property may close it, or leave it with a child.
  for (bool has_ended = false, was_stopped = false; !has_ended;) {
    pollfd events[] = {{.fd = log_.reader.get(), .events = POLLIN, .revents = 0},
                       {.fd = end.get(), .events = POLLIN, .revents = 0}};
    poll(events, std::size(events), kFuzzerWatchIntervalMs);
    has_ended = waitpid(pid_, &status, WNOHANG) != 0;
    if (TEMP_FAILURE_RETRY(poll(events, 1, 0)) > 0) {
      const ssize_t count =
          TEMP_FAILURE_RETRY(read(log_.reader.get(), buffer.data(), buffer.size()));
      if (count > 0) {
        read_log({buffer.data(), static_cast<size_t>(count)});
      } else {
        log_.reader.Close();
      }
    }
    const bool must_stop =
        IsInterrupted() || (HasNoReader(STDERR_FILENO) && HasNoReader(STDOUT_FILENO));
    if (must_stop && !has_ended && !std::exchange(was_stopped, true)) kill(pid_, SIGTERM);
    if (Clock::now() < next_reaping) continue;
    next_reaping = Clock::now() + std::chrono::milliseconds(kFuzzerWatchIntervalMs);
    for (const pid_t orphan : Orphans()) waitpid(orphan, nullptr, WNOHANG);
  }
  EndOrphans();
  return status;
}

std::vector<pid_t> FuzzerProcess::Orphans() const {
  std::vector<pid_t> children = ChildrenOf(getpid());
  std::erase_if(children, [&](pid_t child) {
    return child == pid_ || absl::c_linear_search(earlier_children_, child);
  });
  return children;
}

// Each that ends may leave us more.
void FuzzerProcess::EndOrphans() const {
  for (bool has_ended_any = true; std::exchange(has_ended_any, false);) {
    for (const pid_t orphan : Orphans()) {
      if (kill(orphan, SIGKILL) == 0)
        has_ended_any |= TEMP_FAILURE_RETRY(waitpid(orphan, nullptr, 0)) > 0;
    }
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace confute::internal

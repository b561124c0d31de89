#include "engine/process/stall_watch.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <utility>

#include "engine/support/files.h"

namespace confute::internal {
namespace {

std::chrono::nanoseconds TimeRunBy(pthread_t thread) {
  clockid_t clock{};
  timespec time{};
  if (pthread_getcpuclockid(thread, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// The file holds "running", or the number of a system call and its arguments. If it cannot be read,
// assume that the wait has no end.
bool MayWaitForever(pid_t task) {
  char text[256] = {};
  std::snprintf(text, sizeof(text), "/proc/self/task/%d/syscall", task);
  const Descriptor file(open(text, O_RDONLY | O_CLOEXEC));
  const ssize_t size = read(file.get(), text, sizeof(text) - 1);
  if (size <= 0) return true;
  text[size] = '\0';
  long number = 0;
  unsigned long timeout = 0;
  return std::sscanf(text, "%ld %*x %*x %*x %lx", &number, &timeout) == 2 && number == SYS_futex &&
         timeout == 0;
}

}  // namespace

StallWatch::StallWatch()
    : thread_(pthread_self()), task_(static_cast<pid_t>(syscall(SYS_gettid))) {}

bool StallWatch::IsStalled() {
  const std::chrono::nanoseconds time_run = TimeRunBy(thread_);
  return std::exchange(time_run_, time_run) == time_run && MayWaitForever(task_);
}

}  // namespace confute::internal

#include "engine/schedule/stall_watch.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <fstream>
#include <utility>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::chrono::nanoseconds TimeRunBy(pthread_t thread) {
  clockid_t clock{};
  timespec time{};
  if (pthread_getcpuclockid(thread, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// The file holds "running", or the number of a system call and its arguments. Where it cannot be
// read, standing still is all the evidence that there is.
bool MayWaitForever(pid_t task) {
  std::ifstream file(Format("/proc/self/task/{}/syscall", task));
  if (file.peek() == EOF) return true;
  int64_t number = 0;
  uint64_t address = 0;
  uint64_t operation = 0;
  uint64_t value = 0;
  uint64_t timeout = 0;
  file >> number >> std::hex >> address >> operation >> value >> timeout;
  return file && number == SYS_futex && timeout == 0;
}

}  // namespace

StallWatch::StallWatch()
    : thread_(pthread_self()), task_(static_cast<pid_t>(syscall(SYS_gettid))) {}

bool StallWatch::IsStalled() {
  const std::chrono::nanoseconds time_run = TimeRunBy(thread_);
  return std::exchange(time_run_, time_run) == time_run && MayWaitForever(task_);
}

}  // namespace confute::internal

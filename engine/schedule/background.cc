#include "engine/schedule/background.h"

#include <confute/internal/property.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "engine/support/error.h"

namespace confute::internal {
namespace {

nlink_t& BackgroundThreadCount() {
  static constinit nlink_t count = 0;
  static constinit pid_t process = 0;
  if (std::exchange(process, getpid()) != getpid()) count = 0;  // A child of fork has none.
  return count;
}

}  // namespace

void StartBackgroundThread(void* (*run)(void* argument), void* argument) {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : {SIGALRM, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGCHLD}) {
    sigaddset(&blocked, signal);
  }
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  pthread_t thread{};
  const int error = pthread_create(&thread, nullptr, run, argument);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (error != 0) ReportMisuse(SystemError("could not start a thread", error).what());
  pthread_detach(thread);
  ++BackgroundThreadCount();
}

bool MayHaveOtherThreads() {
  // The folder has two links of its own, and one for each thread.
  struct stat tasks {};
  return stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink != 2 + 1 + BackgroundThreadCount();
}

}  // namespace confute::internal

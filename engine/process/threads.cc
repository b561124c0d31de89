#include "engine/process/threads.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "engine/support/msan.h"

namespace confute::internal {
namespace {

size_t& BackgroundThreadCount() {
  static constinit size_t count = 0;
  static constinit pid_t process = 0;
  if (std::exchange(process, getpid()) != getpid()) count = 0;  // A child of fork has none.
  return count;
}

constinit size_t emulator_threads = 0;

}  // namespace

int StartBackgroundThread(void* (*run)(void* argument), void* argument) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int signal : kFaultSignals) sigdelset(&blocked, signal);
  for (const int signal : {SIGPIPE, SIGXFSZ, kThreadSignal}) sigdelset(&blocked, signal);
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  pthread_t thread{};
  is_starting_own_thread = true;
  const int error = pthread_create(&thread, nullptr, run, argument);
  is_starting_own_thread = false;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (error != 0) return error;
  pthread_detach(thread);
  ++BackgroundThreadCount();
  return 0;
}

void CountEmulatorThreads() { emulator_threads = CountOtherThreads(); }

size_t CountOtherThreads() {
  // The folder has two links of its own, and one for each thread.
  const size_t known = 2 + 1 + emulator_threads + BackgroundThreadCount();
  struct stat tasks {};
  return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > known ? tasks.st_nlink - known
                                                                        : 0;
}

}  // namespace confute::internal

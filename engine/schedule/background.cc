#include "engine/schedule/background.h"

#include <confute/internal/property.h>
#include <pthread.h>

#include <csignal>

#include "engine/support/error.h"

namespace confute::internal {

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
}

}  // namespace confute::internal

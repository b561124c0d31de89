// Ways for Confute's own processes to end.
#pragma once

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

namespace confute::internal {

// Use this and not _exit, which is hooked to report an exit by the code under test.
[[noreturn]] inline void ExitNow(int code) {
  while (true) syscall(SYS_exit_group, code);
}

inline void DieWithParent(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) ExitNow(0);
}

}  // namespace confute::internal

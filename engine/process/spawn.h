// Starts other programs. This is safe in a process with threads, unlike a fork.
#pragma once

#include <sys/types.h>

#include <initializer_list>
#include <string>
#include <vector>

namespace confute::internal {

struct Redirection {
  int ours;
  int theirs;
};

// Starts a program with no signal blocked. Its standard streams go to /dev/null unless they are
// redirected. A bare name is looked up on the PATH. Returns zero, with errno set, on failure.
pid_t Spawn(const std::string& program, std::vector<std::string> argv,
            std::initializer_list<Redirection> redirections = {});

}  // namespace confute::internal

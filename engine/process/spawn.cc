#include "engine/process/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace confute::internal {
namespace {

// Drops the variables of fuzzing engines, with which a copy of this program would act as that
// engine's server.
std::vector<char*> EnvironmentOfChild() {
  std::vector<char*> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (!variable.starts_with("CENTIPEDE_") && !variable.starts_with("__AFL_"))
      variables.push_back(*entry);
  }
  variables.push_back(nullptr);
  return variables;
}

}  // namespace

pid_t Spawn(const std::string& program, std::vector<std::string> argv,
            std::initializer_list<Redirection> redirections) {
  std::vector<char*> words(argv.size() + 1);
  for (size_t i = 0; i < argv.size(); ++i) words[i] = argv[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // A fuzzing service may have no /dev. A folder serves as well, since writes to it just fail.
    const bool has_null = access("/dev/null", W_OK) == 0;
    posix_spawn_file_actions_addopen(&actions, fd, has_null ? "/dev/null" : "/",
                                     has_null ? O_RDWR : O_RDONLY, 0);
  }
  for (const auto [ours, theirs] : redirections) {
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  }
  // The caller may be a signal handler, whose mask the child must not inherit.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  // Its own process group keeps Ctrl-C from the child, which ends when its work is done.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, &attributes, words.data(),
                                 EnvironmentOfChild().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  return error == 0 ? child : 0;
}

}  // namespace confute::internal

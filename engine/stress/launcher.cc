#include "engine/stress/launcher.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/process/descendants.h"
#include "engine/process/spawn.h"
#include "engine/stress/child.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

constexpr int kClientFd = 3;
constexpr absl::string_view kNul("\0", 1);

// Each message is a fixed head and some text.
template <class Head>
struct Envelope {
  Head head;
  size_t text_size;
};

struct ReplyHead {
  Ending ending;
  int code;
};

template <class Head>
bool SendMessage(int socket, const Head& head, std::string_view text) {
  const Envelope<Head> envelope = {head, text.size()};
  return SendAll(
      socket, std::string(reinterpret_cast<const char*>(&envelope), sizeof(envelope)).append(text));
}

template <class Head>
bool ReceiveMessage(int socket, Head& head, std::string& text) {
  Envelope<Head> envelope{};
  if (!ReceiveAll(socket, &envelope, sizeof(envelope))) return false;
  head = envelope.head;
  text.resize(envelope.text_size);
  return ReceiveAll(socket, text.data(), text.size());
}

// A copy of one of the client's descriptors would keep its pipe or lock alive.
void KeepOnlyClient(int client) {
  dup2(client, kClientFd);
  fcntl(kClientFd, F_SETFD, FD_CLOEXEC);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) Silence(fd);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, kClientFd + 1, ~0U, 0) == 0) return;
#endif
  for (int fd = kClientFd + 1; fd < std::min(sysconf(_SC_OPEN_MAX), 4096L); ++fd) close(fd);
}

void ServeLaunches(int client) {
  setsid();
  KeepOnlyClient(client);
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  const Descriptor child_signals(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));

  const Reaper reaper;
  ProcessLimits limits;
  for (std::string text; ReceiveMessage(kClientFd, limits, text);) {
    const CommandLine words = absl::StrSplit(text, '\0');
    const Completion done = RunChild({{words.begin() + 2, words.end()}, words[0], words[1], limits},
                                     child_signals.get(), kClientFd);
    reaper.EndDescendants();
    if (!SendMessage(kClientFd, ReplyHead{done.ending, done.code}, done.errors)) return;
  }
}

}  // namespace

Launcher::Launcher() {
  Pipe ends = MakeSocketPair();
  server_ = ends.reader.get() < 0 ? -1 : fork();
  if (server_ < 0) throw SystemError("cannot start a process");
  if (server_ == 0) {
    try {
      ServeLaunches(ends.reader.get());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the client sees the socket close.
    }
    _exit(0);
  }
  socket_ = std::move(ends.writer);
}

Launcher::~Launcher() {
  shutdown(socket_.get(), SHUT_RDWR);
  TEMP_FAILURE_RETRY(waitpid(server_, nullptr, 0));
}

Completion Launcher::Run(const Launch& launch) {
  CommandLine words = {launch.input, launch.output};
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  ReplyHead head{};
  std::string errors;
  if (!SendMessage(socket_.get(), launch.limits, absl::StrJoin(words, kNul)) ||
      !ReceiveMessage(socket_.get(), head, errors)) {
    throw Error("the process that runs " + launch.command.front() + " was lost");
  }
  return {head.ending, head.code, std::move(errors)};
}

}  // namespace confute::internal

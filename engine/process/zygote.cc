#include "engine/process/zygote.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cstring>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "engine/process/lifetime.h"
#include "engine/process/sockets.h"
#include "engine/process/threads.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

struct Zygote {
  pid_t owner = 0;
  pid_t pid = 0;
  GuardedDescriptor socket;
};

constinit Zygote zygote;

// An entry and its descriptors, as one message on a socket. It points into itself.
struct ForkRequest {
  ForkRequest() {
    header.msg_iov = &content;
    header.msg_iovlen = 1;
    header.msg_control = control;
    header.msg_controllen = sizeof(control);
  }

  ZygoteEntry entry = nullptr;
  iovec content = {&entry, sizeof(entry)};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(PassedDescriptors))] = {};
  msghdr header = {};
};

bool SendForkRequest(int socket, ZygoteEntry entry, const PassedDescriptors& descriptors) {
  ForkRequest request;
  request.entry = entry;
  cmsghdr& control = *CMSG_FIRSTHDR(&request.header);
  control.cmsg_len = CMSG_LEN(sizeof(descriptors));
  control.cmsg_level = SOL_SOCKET;
  control.cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(&control), &descriptors, sizeof(descriptors));
  return SendWithDescriptors(socket, request.header);
}

// Returns null once the other side is gone.
ZygoteEntry ReceiveForkRequest(int socket, PassedDescriptors& descriptors) {
  ForkRequest request;
  if (!ReceiveWithDescriptors(socket, request.header)) return nullptr;
  std::memcpy(&descriptors, CMSG_DATA(CMSG_FIRSTHDR(&request.header)), sizeof(descriptors));
  return request.entry;
}

// The answer is the new process, or a negated errno.
void Answer(int socket, pid_t answer) {
  SendAll(socket, {reinterpret_cast<const char*>(&answer), sizeof(answer)});
}

pid_t ForkOrAnswer(int socket) {
  const pid_t child = fork();
  if (child < 0) Answer(socket, -errno);
  return child;
}

// Forks twice, so that the owner adopts the new process. Returns true in that one.
bool ForkOrphan(int socket) {
  if (const pid_t middle = ForkOrAnswer(socket); middle != 0) {
    if (middle > 0) waitpid(middle, nullptr, 0);
    return false;
  }
  const pid_t middle = getpid();
  if (ForkOrAnswer(socket) != 0) ExitNow(0);
  while (getppid() == middle) sched_yield();
  Answer(socket, getpid());
  return true;
}

// Returns only in the new processes.
void ServeAsZygote(int socket, pid_t owner) {
  DieWithParent(owner);
  // The zygote must survive Ctrl-C, since failures are still shrunk after that.
  sigset_t all;
  sigset_t mask;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &mask);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) Silence(fd);
  PassedDescriptors descriptors{};
  while (const ZygoteEntry entry = ReceiveForkRequest(socket, descriptors)) {
    if (ForkOrphan(socket)) {
      DieWithParent(owner);
      close(socket);
      sigprocmask(SIG_SETMASK, &mask, nullptr);
      return entry(descriptors);
    }
    for (const int fd : descriptors) close(fd);
  }
  ExitNow(0);
}

void StartZygote() {
  CountEmulatorThreads();
  int ends[2] = {};
  if (!MakeMessageSockets(ends)) return;
  for (int& end : ends) close(std::exchange(end, CopyAboveProgram(end)));
  const pid_t owner = getpid();
  // This is a fork that sends no SIGCHLD, which hides the child from the program's calls of wait.
  const auto child = static_cast<pid_t>(syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L));
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) return ServeAsZygote(ends[1], owner);
  zygote = {owner, child, GuardedDescriptor(ends[0])};
}

// This section runs even before the constructors of shared libraries.
[[gnu::used, gnu::section(".preinit_array")]] void (*start_zygote)() = StartZygote;

}  // namespace

pid_t ForkFromZygote(ZygoteEntry entry, const PassedDescriptors& descriptors) {
  constexpr std::string_view kAction = "cannot start a worker process with the program's threads";
  int was_reaper = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &was_reaper);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const absl::Cleanup restore = [&] { prctl(PR_SET_CHILD_SUBREAPER, was_reaper); };
  if (ZygotePid() == 0)
    throw Error(std::string(kAction) + ": this process is itself a fork, or could not fork");
  pid_t answer = 0;
  const int socket = zygote.socket.get();
  if (!SendForkRequest(socket, entry, descriptors) ||
      !ReceiveAll(socket, &answer, sizeof(answer))) {
    throw Error(std::string(kAction) + ": the program closed a descriptor that was not its own");
  }
  if (answer < 0) throw SystemError(kAction, -answer);
  return answer;
}

pid_t ZygotePid() { return zygote.owner == getpid() && zygote.pid > 0 ? zygote.pid : 0; }

[[gnu::destructor]] void EndZygote() {
  const pid_t pid = ZygotePid();
  close(std::exchange(zygote, {}).socket.get());
  if (pid == 0) return;
  kill(pid, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid, nullptr, __WALL));
}

}  // namespace confute::internal

#include "engine/stress/launcher.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/process/descendants.h"
#include "engine/process/sockets.h"
#include "engine/process/spawn.h"
#include "engine/support/clock.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr int kClientFd = 3;
constexpr absl::string_view kNul("\0", 1);

constexpr std::chrono::milliseconds kPollInterval(10);
constexpr size_t kKeptErrorBytes = 3000;
// Threads get stacks of the same size, and a much larger one could not be mapped.
constexpr uint64_t kLargestStack = uint64_t{1} << 30;

std::chrono::microseconds ToDuration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

// Returns -1, with errno set, if the program cannot be run. posix_spawn cannot set limits.
[[gnu::noinline]] pid_t StartChild(char* const* words, const int (&streams)[3], rlim_t stack_size) {
  volatile int error = 0;
  const pid_t pid = vfork();  // NOLINT(bugprone-unsafe-functions): all signals are blocked.
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int fd = 0; fd < 3; ++fd) dup2(streams[fd], fd);
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min(stack_size, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execvp(words[0], words);
    error = errno;
    _exit(1);
  }
  if (error == 0) return pid;
  waitpid(pid, nullptr, 0);
  errno = error;
  return -1;
}

// Runs one program within its limits.
class Child {
 public:
  explicit Child(const Launch& launch) : launch_(launch), limits_(launch.limits) {}

  // Returns once the program and its process group are dead. They are killed at once if `client`
  // hangs up. `child_signals` is a signalfd for SIGCHLD.
  Completion Run(int child_signals, int client) {
    if (!Start()) return {Ending::kNotStarted, errno, ""};
    while (!exceeded_ && !HasEnded()) {
      pollfd events[] = {{out_.reader.get(), POLLIN, 0},
                         {err_.reader.get(), POLLIN, 0},
                         {child_signals, POLLIN, 0},
                         {client, POLLIN, 0}};
      poll(events, std::size(events), kPollInterval.count());
      if (events[0].revents != 0) CopyOutput();
      if (events[1].revents != 0) KeepErrors();
      if (events[2].revents != 0) ReadChunk(child_signals);
      if (events[3].revents != 0) break;
      if (Clock::now() - last_check_ >= kPollInterval) CheckUsage();
    }
    return Finish();
  }

 private:
  bool Start() {
    const Descriptor input(open(launch_.input.c_str(), O_RDONLY | O_CLOEXEC));
    output_ = Descriptor(open(launch_.output.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (input.get() < 0 || output_.get() < 0) return false;
    CommandLine command = launch_.command;
    std::vector<char*> words(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    for (const Pipe* pipe : {&out_, &err_}) fcntl(pipe->reader.get(), F_SETFL, O_NONBLOCK);
    // The writing ends stay open here too, so only a signal tells that the child has ended.
    pid_ = StartChild(words.data(), {input.get(), out_.writer.get(), err_.writer.get()},
                      std::min(limits_.memory_bytes, kLargestStack));
    return pid_ > 0;
  }

  // The child is left a zombie, so that its process group's id cannot be reused.
  bool HasEnded() const {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
  }

  std::string_view ReadChunk(int fd) {
    return {chunk_, static_cast<size_t>(std::max<ssize_t>(read(fd, chunk_, sizeof(chunk_)), 0))};
  }

  bool CopyOutput() {
    const std::string_view chunk = ReadChunk(out_.reader.get());
    output_size_ += chunk.size();
    if (!WriteAll(output_.get(), chunk) || output_size_ > limits_.output_bytes)
      exceeded_ = Ending::kOutputLimit;
    return !chunk.empty();
  }

  // Keeps the start, where a compiler's first error is, and the end, where a crash is reported.
  void KeepErrors() {
    constexpr std::string_view kGap = "\n[...]\n";
    errors_ += ReadChunk(err_.reader.get());
    if (errors_.size() > kKeptErrorBytes + kGap.size())
      errors_.replace(kKeptErrorBytes / 2, errors_.size() - kKeptErrorBytes, kGap);
  }

  void CheckUsage() {
    const TreeUsage usage = MeasureDescendants();
    const auto now = Clock::now();
    // The time is capped, because after a longer gap this process cannot know what the child did.
    if (!usage.is_runnable)
      time_asleep_ += std::min<std::chrono::nanoseconds>(now - last_check_, 2 * kPollInterval);
    last_check_ = now;
    CheckLimits(std::max(usage.cpu_time, time_asleep_), usage.largest_resident_bytes);
  }

  void CheckLimits(std::chrono::nanoseconds time, uint64_t memory_bytes) {
    if (!exceeded_ && memory_bytes > limits_.memory_bytes) exceeded_ = Ending::kMemoryLimit;
    if (!exceeded_ && time > limits_.time) exceeded_ = Ending::kTimeLimit;
  }

  Completion Finish() {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);  // It may have left its group.
    int status = 0;
    rusage usage{};
    wait4(pid_, &status, 0, &usage);
    while (!exceeded_ && CopyOutput()) {
    }
    KeepErrors();
    CheckLimits(ToDuration(usage.ru_utime) + ToDuration(usage.ru_stime),
                static_cast<uint64_t>(usage.ru_maxrss) << 10);
    if (exceeded_) return {*exceeded_, 0, errors_};
    if (WIFSIGNALED(status)) return {Ending::kSignal, WTERMSIG(status), errors_};
    return {Ending::kExit, WEXITSTATUS(status), errors_};
  }

  const Launch& launch_;
  const ProcessLimits& limits_;
  pid_t pid_ = 0;
  Pipe out_ = MakePipe();
  Pipe err_ = MakePipe();
  Descriptor output_;
  uint64_t output_size_ = 0;
  std::string errors_;
  Clock::time_point last_check_ = Clock::now();
  std::chrono::nanoseconds time_asleep_{};
  std::optional<Ending> exceeded_;
  char chunk_[size_t{1} << 16];
};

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
    const Launch launch = {{words.begin() + 2, words.end()}, words[0], words[1], limits};
    const Completion done = Child(launch).Run(child_signals.get(), kClientFd);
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

#include "engine/worker/fork_server.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <cstdio>

#include "engine/failure/sanitizers.h"
#include "engine/process/descendants.h"
#include "engine/process/lifetime.h"
#include "engine/process/threads.h"
#include "engine/process/zygote.h"
#include "engine/support/files.h"
#include "engine/worker/worker.h"

namespace confute::internal {
namespace {

// Set in a worker that runs the program from its start.
constinit WorkerSetup restarted_worker;

// Set in a fork server.
constinit Reaper* reaper_of_server = nullptr;
constinit CaseFiles* files_of_server = nullptr;

// If the runner dies, this ends the workers and whatever they have started.
void EndGroupWithParent() {
  std::signal(SIGTERM, [](int /*signal*/) {
    if (reaper_of_server != nullptr) reaper_of_server->EndDescendants();
    if (files_of_server != nullptr) files_of_server->RemoveLeftovers();
    kill(-getpid(), SIGKILL);
    ExitNow(0);
  });
  sigset_t request;
  sigemptyset(&request);
  sigaddset(&request, SIGTERM);
  sigprocmask(SIG_UNBLOCK, &request, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void DetachFromUser() {
  // A group of their own keeps Ctrl-C from the workers, and lets the runner end all their children.
  setpgid(0, 0);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) Silence(fd);
  for (const int signal : {SIGINT, SIGPIPE, SIGCHLD}) std::signal(signal, SIG_DFL);
  EndGroupWithParent();
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
}

[[noreturn]] void GiveUp(const WorkerSetup& setup, Message reason) {
  SendMessage(setup.replies, reason);
  ExitNow(0);
}

// A sanitizer always symbolizes leaks and races. With its symbolizer started in the server, the
// workers, which run one at a time, need not each start their own.
void ShareSymbolizerIfNeeded(const WorkerMemory& memory) {
  if (memory.has_verdict && __sanitizer_symbolize_pc != nullptr &&
      (memory.failure.kind == FailureKind::kLeak ||
       memory.failure.kind == FailureKind::kOtherSanitizer)) {
    char unused[2];
    __sanitizer_symbolize_pc(__builtin_return_address(0), "%l", unused, sizeof(unused));
    reaper_of_server->SparePresentChildren();
  }
}

// Returns only in the workers.
void ForkWorkers(const WorkerSetup& setup) {
  WorkerMemory& memory = *setup.memory;
  const pid_t server = getpid();
  Reaper reaper;
  reaper_of_server = &reaper;
  files_of_server = &memory.files;
  for (pid_t pid = 0; (pid = fork()) != 0; SendMessage(setup.replies, kDeathMessage)) {
    if (pid < 0) {
      memory.wait_status = errno;
      GiveUp(setup, kNoForkMessage);
    }
    memory.worker = pid;  // The worker sets this too, since either process may run first.
    // Orphans of the worker's that end meanwhile are reaped too.
    for (pid_t ended = 0; ended != pid && ended >= 0;)
      ended = TEMP_FAILURE_RETRY(waitpid(-1, &memory.wait_status, 0));
    // This comes first, since the runner may use another server as soon as the worker is gone.
    memory.files.RemoveLeftovers();
    memory.worker = 0;
    reaper.EndDescendants();
    if (memory.is_closing) ExitNow(0);
    if (memory.property.restart_point == nullptr) {
      ShareSymbolizerIfNeeded(memory);
    } else if (memory.ready_worker != pid) {
      GiveUp(setup, kNoStartMessage);
    }
  }
  DieWithParent(server);
  std::signal(SIGTERM, SIG_DFL);
  reaper_of_server = nullptr;
  files_of_server = nullptr;
  memory.worker = getpid();
}

void ServeFromProgramStart(const PassedDescriptors& descriptors) {
  const auto [memory, requests, replies] = descriptors;
  restarted_worker = {MapSharedFile<WorkerMemory>(memory), requests, replies};
  DetachFromUser();
  ForkWorkers(restarted_worker);
  // The program's real input was already consumed. One byte in its place shows whether it reads
  // any.
  const Descriptor input(memfd_create("input", 0));
  if (pwrite(input.get(), "\n", 1, 0) == 1) dup2(input.get(), STDIN_FILENO);
}

bool HasInput() {
  struct stat input {};
  struct stat null {};
  return fstat(STDIN_FILENO, &input) == 0 && stat("/dev/null", &null) == 0 &&
         input.st_rdev != null.st_rdev;
}

}  // namespace

pid_t StartForkServer(const Mapping<WorkerMemory>& memory, int requests, int replies) {
  if (const char* point = memory->property.restart_point) {
    memory->restart_point = point;
    memory->has_input = HasInput();
    return ForkFromZygote(ServeFromProgramStart, {memory.file(), requests, replies});
  }
  const pid_t runner = getpid();
  std::fflush(nullptr);
  const pid_t server = fork();
  if (server < 0) throw SystemError("cannot start a worker process");
  if (server > 0) return server;
  const WorkerSetup setup = {&*memory, requests, replies};
  DieWithParent(runner);
  DetachFromUser();
  InstallWorkerHooks(*memory);
  ForkWorkers(setup);
  RunWorker(memory->property, setup);
}

std::optional<std::string_view> AwaitedRestartPoint() {
  if (restarted_worker.memory == nullptr) return std::nullopt;
  return restarted_worker.memory->restart_point.view();
}

Property SetUpForWorkers(Property property, const char* point) {
  const size_t processes = CountLiveDescendants(getpid());
  property.set_up();
  if (AwaitedRestartPoint() == point) {
    if (restarted_worker.memory->has_input && lseek(STDIN_FILENO, 0, SEEK_CUR) > 0)
      GiveUp(restarted_worker, kNoInputMessage);
    Silence(STDIN_FILENO);
    // The runner may have put something else in the property's place, such as a regression.
    const Property& asked = restarted_worker.memory->property;
    property.restart_point = point;
    InstallWorkerHooks(*restarted_worker.memory);
    RunWorker(asked.run == property.run ? property : asked, restarted_worker);
  }
  if (CountOtherThreads() > 0) {
    property.restart_point = point;
  } else if (CountLiveDescendants(getpid()) > processes) {
    property.unverified_reason = "a process that a fixture started remembers the earlier cases";
  }
  return property;
}

}  // namespace confute::internal

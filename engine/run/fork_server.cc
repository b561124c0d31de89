#include "engine/run/fork_server.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include <cstdio>

#include "engine/run/symbolizer.h"
#include "engine/run/worker.h"
#include "engine/support/lifetime.h"
#include "engine/support/threads.h"
#include "engine/support/zygote.h"

namespace confute::internal {
namespace {

// Set in a worker that is still on its way through the program's start.
constinit WorkerSetup restarted_worker;

// Ends the workers, and whatever they have started, even if the runner gets no chance to.
void EndGroupWithParent() {
  std::signal(SIGTERM, [](int /*signal*/) {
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

// Reports of leaks and races are always symbolized. With a symbolizer started in the server,
// workers need not each start their own.
void ShareSymbolizerIfNeeded(const Workbench& bench) {
  if (bench.has_verdict && (bench.failure.kind == FailureKind::kLeak ||
                            bench.failure.kind == FailureKind::kOtherSanitizer)) {
    Symbolize(reinterpret_cast<uintptr_t>(__builtin_return_address(0)));
  }
}

// Returns only in the workers.
void ForkWorkers(const WorkerSetup& setup) {
  Workbench& bench = *setup.bench;
  const pid_t server = getpid();
  for (pid_t pid = 0; (pid = fork()) != 0; SendMessage(setup.replies, kDeathMessage)) {
    if (pid < 0) {
      bench.wait_status = errno;
      GiveUp(setup, kNoForkMessage);
    }
    bench.worker = pid;  // The worker says so too: either may be first.
    TEMP_FAILURE_RETRY(waitpid(pid, &bench.wait_status, 0));
    bench.worker = 0;
    if (bench.is_closing) ExitNow(0);
    if (bench.property.restart_point == nullptr) {
      ShareSymbolizerIfNeeded(bench);
    } else if (bench.ready_worker != pid) {
      GiveUp(setup, kNoStartMessage);
    }
  }
  DieWithParent(server);
  std::signal(SIGTERM, SIG_DFL);
  bench.worker = getpid();
}

void ServeFromProgramStart(const PassedDescriptors& descriptors) {
  const auto [bench, requests, replies] = descriptors;
  restarted_worker = {MapSharedFile<Workbench>(bench), requests, replies};
  DetachFromUser();
  ForkWorkers(restarted_worker);
}

}  // namespace

pid_t StartForkServer(const Mapping<Workbench>& bench, int requests, int replies) {
  if (const char* point = bench->property.restart_point) {
    bench->restart_point = point;
    return ForkFromZygote(ServeFromProgramStart, {bench.file(), requests, replies});
  }
  const pid_t runner = getpid();
  std::fflush(nullptr);
  const pid_t server = fork();
  if (server < 0) throw SystemError("cannot start a worker process");
  if (server > 0) return server;
  const WorkerSetup setup = {&*bench, requests, replies};
  DieWithParent(runner);
  DetachFromUser();
  InstallWorkerHooks(*bench);
  ForkWorkers(setup);
  RunWorker(bench->property, setup);
}

std::optional<std::string_view> AwaitedRestartPoint() {
  if (restarted_worker.bench == nullptr) return std::nullopt;
  return restarted_worker.bench->restart_point.view();
}

Property SetUpForWorkers(Property property, const char* point) {
  property.set_up();
  if (AwaitedRestartPoint() == point) {
    // The runner may have put something else in the property's place, such as a regression.
    const Property& asked = restarted_worker.bench->property;
    property.restart_point = point;
    InstallWorkerHooks(*restarted_worker.bench);
    RunWorker(asked.run == property.run ? property : asked, restarted_worker);
  }
  if (CountOtherThreads() > 0) property.restart_point = point;
  return property;
}

}  // namespace confute::internal

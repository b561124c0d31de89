#include "engine/run/children.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <new>
#include <utility>

#include "engine/process/descendants.h"
#include "engine/process/threads.h"
#include "engine/run/execution.h"
#include "engine/support/clock.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr int kWaitForChildrenMs = 100;
constexpr const char* kChildOutlivesCase = "a child process outlives its case, and may fail later";

// Shared memory in which children leave a failure for their parent.
struct Mailbox {
  std::atomic<bool> is_taken = false;
  std::atomic<bool> has_failure = false;
  std::atomic<bool> has_crash = false;
  RawFailure failure;
};

struct Children {
  Mailbox* of_set_up = nullptr;  // All workers share the children of a fixture.
  Mailbox* of_cases = nullptr;
  pid_t set_up_by = 0;
  pid_t cases_run_by = 0;
  bool is_child_of_case = false;
  // The children of this case hold the writing end, so the reader sees when the last has ended.
  bool has_forked = false;
  GuardedDescriptor reader;
  GuardedDescriptor writer;
};

constinit Children children;

// Returns null on failure, since a handler of fork cannot throw.
Mailbox* NewMailbox() {
  void* const memory =
      mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? nullptr : new (memory) Mailbox;
}

void BeforeFork() {
  if (RunningCase() == nullptr || children.is_child_of_case) return;
  if (std::exchange(children.cases_run_by, getpid()) != getpid()) children.of_cases = NewMailbox();
  if (std::exchange(children.has_forked, true)) return;
  int ends[2] = {-1, -1};
  [[maybe_unused]] const int result = pipe2(ends, O_CLOEXEC);
  children.reader = GuardedDescriptor(ends[0]);
  children.writer = GuardedDescriptor(ends[1]);
}

// Returns whether they have all ended.
bool AwaitChildren() {
  close(children.writer.get());
  const Descriptor reader(children.reader.get());
  return reader.get() >= 0 &&
         TEMP_FAILURE_RETRY(PollForInput(reader.get(), kWaitForChildrenMs)) > 0;
}

void ReadMailbox(Mailbox* mailbox, ChildResults& results) {
  if (mailbox == nullptr) return;
  if (mailbox->has_crash)
    results.unverified_reason = "a child process crashed, which may have been a failure";
  if (!mailbox->has_failure) [[likely]]
    return;
  results.failure = &mailbox->failure;
  mailbox->has_failure = mailbox->is_taken = false;
}

}  // namespace

void WatchChildren() {
  if (children.of_set_up == nullptr) {
    pthread_atfork(BeforeFork, nullptr,
                   [] { children.is_child_of_case |= RunningCase() != nullptr; });
  }
  if (std::exchange(children.set_up_by, getpid()) != getpid()) children.of_set_up = NewMailbox();
  if (children.of_set_up != nullptr) new (children.of_set_up) Mailbox;
}

bool IsChildOfCase() { return children.is_child_of_case; }

void SendToParent(const RawFailure& failure) {
  const bool is_child_of_set_up = GetFailureHandler() == nullptr && getpid() != children.set_up_by;
  Mailbox* const mailbox = children.is_child_of_case ? children.of_cases
                           : is_child_of_set_up      ? children.of_set_up
                                                     : nullptr;
  if (mailbox == nullptr || failure.kind == FailureKind::kExit) return;
  const bool fails_case =
      failure.kind == FailureKind::kCheck || failure.kind == FailureKind::kAddressSanitizer ||
      failure.kind == FailureKind::kUndefinedSanitizer ||
      failure.kind == FailureKind::kOtherSanitizer || failure.kind == FailureKind::kMisuse;
  if (!fails_case) {
    mailbox->has_crash = true;
  } else if (!mailbox->is_taken.exchange(true)) {
    mailbox->failure = failure;
    mailbox->failure.stack.Capture();
    mailbox->has_failure = true;
  }
}

ChildResults CollectChildren() {
  ChildResults results;
  if (children.is_child_of_case) return results;
  if (std::exchange(children.has_forked, false) && !AwaitChildren()) [[unlikely]]
    results.unverified_reason = kChildOutlivesCase;
  ReadMailbox(children.of_set_up, results);
  ReadMailbox(children.of_cases, results);
  return results;
}

TaskCounts CountTasks() { return {CountOtherThreads(), CountLiveDescendants(getppid())}; }

const char* AwaitTasksOfCase(const TaskCounts& before) {
  const auto deadline = Clock::now() + std::chrono::milliseconds(kWaitForChildrenMs);
  for (;; sched_yield()) {
    const TaskCounts now = CountTasks();
    const bool has_thread = now.threads > before.threads;
    if (!has_thread && now.processes <= before.processes) return nullptr;
    if (Clock::now() > deadline)
      return has_thread ? "a thread outlives its case, and may fail later" : kChildOutlivesCase;
  }
}

}  // namespace confute::internal

#include "engine/threads/watchdog.h"

#include <confute/internal/property.h>
#include <confute/internal/scheduler.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <thread>
#include <utility>

#include "engine/failure/sanitizers.h"
#include "engine/failure/stack.h"
#include "engine/process/threads.h"
#include "engine/run/execution.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/threads/scheduler.h"

namespace confute::internal {
namespace {

// The watchdog counts rounds of sleep and CPU time instead of elapsed time, so that neither a
// loaded machine nor a debugger triggers it.
constexpr std::chrono::milliseconds kRound(250);
constexpr int kRoundsAsleep = 8;
constexpr long kSecondsBusy = 5;

constinit thread_local int own_thread_id = 0;
constinit std::atomic<bool> is_stuck_asleep = false;

struct ThreadStatus {
  char state = '?';
  long cpu_ticks = 0;
};

// Allocates nothing, since the allocations of a case are counted.
ThreadStatus StatusOf(int thread) {
  char text[512] = {};
  std::snprintf(text, sizeof(text), "/proc/self/task/%d/stat", thread);
  const Descriptor file(open(text, O_RDONLY | O_CLOEXEC));
  const char* fields =
      read(file.get(), text, sizeof(text) - 1) > 0 ? std::strrchr(text, ')') : nullptr;
  ThreadStatus status;
  long user = 0;
  long system = 0;
  if (fields != nullptr &&
      std::sscanf(fields, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld", &status.state,
                  &user, &system) == 3) {
    status.cpu_ticks = user + system;
  }
  return status;
}

// Names the library function that the user's code has called, as " in NAME".
std::string InCallee() {
  RawStack stack;
  stack.Capture();
  std::string callee;
  for (const uintptr_t address : std::span(stack.addresses, stack.size)) {
    for (const Frame& frame : Symbolize(address)) {
      if (IsUserFrame(frame)) return callee;
      if (!frame.function.empty()) callee = " in " + frame.Name();
    }
  }
  return "";
}

// This signal handler runs on the stuck thread, so that it can capture that thread's stack.
void OnStuck(int /*signal*/) {
  // A thread that is reporting a failure may wait long for the symbolizer.
  if (std::exchange(this_scheduler, nullptr) == nullptr) return;
  if (__sanitizer_acquire_crash_state != nullptr && __sanitizer_acquire_crash_state() == 0) return;
  ReportMisuse(
      Format("the scheduler cannot control what a thread waits for, so no other can run. {}"
             "docs/threads.md lists the waits that it knows. It {}{}",
             ThreadScheduler::Get().races() != nullptr
                 ? ""
                 : "Build with THREADS, or use the types of <confute/threads.h>; ",
             is_stuck_asleep ? "is blocked" : "spins with no scheduling point", InCallee()));
}

void Interrupt(int thread, bool is_asleep) {
  is_stuck_asleep = is_asleep;
  struct sigaction action {};
  action.sa_handler = OnStuck;
  action.sa_flags = SA_RESTART;
  sigaction(kThreadSignal, &action, nullptr);
  syscall(SYS_tgkill, getpid(), thread, kThreadSignal);
}

}  // namespace

void FailAsStuck(FailureKind kind, std::string_view cause, std::string_view details) {
  RawFailure failure(kind, cause, NameOf(kind));
  failure.message += details;
  FailInThread(failure);
}

void FailInThread(RawFailure& failure) {
  if (GetFailureHandler() == nullptr)
    WriteAll(STDERR_FILENO, Format("{}\n", failure.message.view()));
  ReportFatal(failure);
  std::abort();
}

constinit Watchdog watchdog;

void Watchdog::Start() {
  if (std::exchange(is_started_, true)) return;
  [[maybe_unused]] static const int kOnce = pthread_atfork(nullptr, nullptr, [] {
    watchdog.is_started_ = false;
    watchdog.Pause();
    own_thread_id = 0;
  });
  const auto poll = [](void* self) -> void* { static_cast<Watchdog*>(self)->Poll(); };
  if (const int error = StartBackgroundThread(poll, this))
    ReportMisuse(SystemError("could not start a thread", error).what());
}

void Watchdog::Watch(bool has_interrupted) {
  if (own_thread_id == 0) own_thread_id = static_cast<int>(syscall(SYS_gettid));
  NoteProgress();
  has_interrupted_.store(has_interrupted, std::memory_order_relaxed);
  thread_.store(own_thread_id, std::memory_order_relaxed);
}

void Watchdog::Poll() {
  const long most_ticks = kSecondsBusy * sysconf(_SC_CLK_TCK);
  while (true) {
    const uint64_t progress = progress_;
    std::this_thread::sleep_for(kRound);
    const int thread = thread_;
    const auto is_stalled = [&] { return progress_ == progress && thread_ == thread; };
    if (thread == 0 || !is_stalled()) continue;

    const long first_tick = StatusOf(thread).cpu_ticks;
    for (int rounds_asleep = 0; is_stalled(); std::this_thread::sleep_for(kRound)) {
      const ThreadStatus status = StatusOf(thread);
      rounds_asleep = status.state == 'S' ? rounds_asleep + 1 : 0;
      const bool is_asleep = rounds_asleep >= kRoundsAsleep;
      // With no other call under way, an endless loop is the code's own, and an ordinary timeout.
      const bool is_busy = has_interrupted_ && status.cpu_ticks - first_tick >= most_ticks;
      if ((is_asleep || is_busy) && is_stalled()) {
        Interrupt(thread, is_asleep);
        break;
      }
    }
  }
}

}  // namespace confute::internal

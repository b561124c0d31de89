// Hooks the start and the end of threads in a THREADS program.

#include <confute/internal/trace.h>
#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "engine/process/threads.h"
#include "engine/support/format.h"
#include "engine/threads/case_threads.h"
#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

[[gnu::constructor(101)]] void InstallScheduler() { ScheduleAllCases(); }

struct ThreadStart {
  void* (*run)(void*);
  void* argument;
  ScheduledThread* scheduled = nullptr;
  FreeThread* free = nullptr;
};

// The thread keeps its turn through the destructors of its thread-local variables and of other
// keys, by asking to be called again until the last round.
pthread_key_t KeyForEnd() {
  static pthread_key_t key = [] {
    pthread_key_create(&key, [](void* value) {
      const auto round = reinterpret_cast<uintptr_t>(value);
      if (const Step step{}; step && own_thread.signals_at_exit)
        ThreadScheduler::Get().memory().ReleaseToAllAtomics(ThreadScheduler::Get().running().id());
      if (round < PTHREAD_DESTRUCTOR_ITERATIONS) {
        pthread_setspecific(key, reinterpret_cast<void*>(round + 1));
      } else if (FreeThread* thread = std::exchange(own_thread.free_thread, nullptr)) {
        thread->Destroy();
      } else if (std::exchange(this_scheduler, nullptr) != nullptr) {
        ThreadScheduler& scheduler = ThreadScheduler::Get();
        if (IsTracing()) scheduler.TraceEvent("ends");
        scheduler.Finish();
      }
    });
    return key;
  }();
  return key;
}

// It may be that of a thread which has ended. It also holds the thread-local variables.
void ForgetOwnStack(RaceDetector& races) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void* stack = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &stack, &size);
  pthread_attr_destroy(&attributes);
  races.Forget(reinterpret_cast<uintptr_t>(stack), reinterpret_cast<uintptr_t>(stack) + size);
}

void* RunStartedThread(void* argument) {
  const ThreadStart start = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(argument));
  const void* const frame = __builtin_frame_address(0);
  pthread_setspecific(KeyForEnd(), reinterpret_cast<void*>(1));
  own_thread.has_run_instrumented_code = false;
  if (start.free != nullptr) {
    start.free->Attach(frame);
  } else {
    start.scheduled->turn.Await();
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.Enter(frame);
    if (RaceDetector* const races = scheduler.races()) ForgetOwnStack(*races);
    this_scheduler = &scheduler;
  }
  return start.run(start.argument);
}

int Create(pthread_t* handle, const pthread_attr_t* attributes, const ThreadStart& start) {
  KeyForEnd();
  auto* const argument = new ThreadStart(start);
  const int error =
      CONFUTE_ORIGINAL(pthread_create)(handle, attributes, RunStartedThread, argument);
  if (error != 0) delete argument;
  return error;
}

int CreateFree(pthread_t* handle, const pthread_attr_t* attributes, ThreadStart start) {
  // A parent that stopped here would leave its child waited for in vain.
  FreeThread* const parent = std::exchange(own_thread.free_thread, nullptr);
  start.free = FreeThread::Make();
  const int error = Create(handle, attributes, start);
  if (error != 0) start.free->Destroy();
  own_thread.free_thread = parent;
  return error;
}

int CreateScheduled(pthread_t* handle, const pthread_attr_t* attributes, ThreadStart start,
                    const void* place) {
  const Step step(Action::kStart, nullptr, place);
  const auto thread = std::make_shared<ScheduledThread>();
  start.scheduled = thread.get();
  if (const int error = Create(handle, attributes, start)) return error;
  thread->handle = *handle;
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  thread->next_place = reinterpret_cast<const void*>(start.run);
  thread->core = scheduler.running().core;
  scheduler.Start(thread);
  if (IsTracing()) scheduler.TraceEvent(Format("starts {}", NameOf(*thread)));
  return 0;
}

// Returns nothing for a thread that is outside the schedule.
std::optional<int> Join(pthread_t handle, void** result, Deadline deadline, const void* place) {
  const Step step(Action::kJoin, nullptr, place);
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  ScheduledThread* const thread = scheduler.FindThread(handle);
  if (thread == nullptr || thread == &scheduler.running()) return std::nullopt;
  if (!scheduler.Join(*thread, deadline.For(Resource::kThread, thread)))
    return deadline.mode == WaitMode::kTry ? EBUSY : ETIMEDOUT;
  return CONFUTE_ORIGINAL(pthread_join)(handle, result);
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
#define CONFUTE_JOIN(name, deadline, ...)                                                \
  if (IsScheduled()) {                                                                   \
    if (const auto error = Join(thread, result, deadline, CONFUTE_PLACE)) return *error; \
  }                                                                                      \
  return CONFUTE_ORIGINAL(name)(thread, __VA_ARGS__)

extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument) noexcept {
  if (is_starting_own_thread)
    return CONFUTE_ORIGINAL(pthread_create)(thread, attributes, run, argument);
  if (own_thread.may_begin_schedule) BeginScheduleOfCase();
  return IsScheduled() ? CreateScheduled(thread, attributes, {run, argument}, CONFUTE_PLACE)
                       : CreateFree(thread, attributes, {run, argument});
}

int pthread_join(pthread_t thread, void** result) {
  int status = 0;
  const auto join_until = [&](const timespec& time) {
    status = CONFUTE_ORIGINAL(pthread_timedjoin_np)(thread, result, &time);
    return status != ETIMEDOUT;
  };
  if (own_thread.free_thread != nullptr && WaitInSlices(join_until)) return status;
  CONFUTE_JOIN(pthread_join, Deadline(), result);
}

int pthread_tryjoin_np(pthread_t thread, void** result) noexcept {
  CONFUTE_JOIN(pthread_tryjoin_np, Deadline{WaitMode::kTry}, result);
}

int pthread_timedjoin_np(pthread_t thread, void** result, const timespec* time) {
  CONFUTE_JOIN(pthread_timedjoin_np, Deadline::At(time), result, time);
}

// Pools size themselves by this, and must not see that the scheduler has pinned the thread.
int sched_getaffinity(pid_t thread, size_t size, cpu_set_t* cores) noexcept {
  const int result = CONFUTE_ORIGINAL(sched_getaffinity)(thread, size, cores);
  if (const Step step{}; step && result == 0) {
    if (const std::optional<cpu_set_t>& allowed = ThreadScheduler::Get().core().allowed())
      std::memcpy(cores, &*allowed, std::min(size, sizeof(*allowed)));
  }
  return result;
}

// The thread acts on it at the end of its wait.
int pthread_cancel(pthread_t thread) {
  const Step step(Action::kNotify, nullptr, CONFUTE_PLACE);
  if (ScheduledThread* target = step ? ThreadScheduler::Get().FindThread(thread) : nullptr;
      target != nullptr && target->awaited) {
    ThreadScheduler::Get().WakeThread(*target);
  }
  return CONFUTE_ORIGINAL(pthread_cancel)(thread);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

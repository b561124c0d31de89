#include "engine/threads/case_threads.h"

#include <confute/internal/property.h>

#include <cstdlib>
#include <utility>

#include "engine/observe/points.h"
#include "engine/run/execution.h"
#include "engine/support/error.h"
#include "engine/threads/outside_threads.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/suppressions.h"
#include "engine/threads/thread_locals.h"

namespace confute::internal {
namespace {

// Threads that outlive a case stay stopped, and a static's destructor may be about to join them.
void ScheduleExit() {
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  if (scheduler.is_running() || !scheduler.has_other_threads()) return;
  scheduler.Begin(__builtin_frame_address(0), /*checks_memory=*/false);
  this_scheduler = &scheduler;
}

class CaseScheduler final : public CaseObserver {
 public:
  void BeginCase(const void* frame) override {
    frame_ = frame;
    own_thread.calls.Clear();
    own_thread.locks.Clear();
    own_thread.may_begin_schedule = true;
    if (ThreadScheduler::Get().has_other_threads()) BeginSchedule();
  }

  void BeginBody(Chooser& chooser) override {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    if (!std::exchange(has_suppressions_, true)) {
      try {
        const Step step;
        LoadSuppressions();
      } catch (const Error& error) {
        ReportMisuse(error.what());
      }
    }
    if (FreeThread::AreAnyNew()) ScheduleEarlierThreads();
    const Step step;
    // Whatever set-up this case has done, its threads start from where a later case finds them.
    if (scheduler.is_running() && scheduler.next_id() != threads_at_start_) {
      scheduler.SettleUnnumbered(1);
      scheduler.Begin(frame_, /*checks_memory=*/true);
    }
    scheduler.schedule().Begin(chooser);
  }

  const char* EndCase() override {
    own_thread.may_begin_schedule = false;
    LeaveSchedule();
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    if (scheduler.is_running()) {
      scheduler.Settle(1);
      scheduler.End();
    }
    // Handlers run last to first, so this one must follow each new pool.
    if (scheduler.live_count() > std::exchange(lasting_threads_, scheduler.live_count()))
      std::atexit(ScheduleExit);
    const uint32_t steps = scheduler.schedule().End();
    if (steps == 0) return nullptr;
    recent_schedule_steps = steps;
    if (!scheduler.has_other_choices()) return nullptr;
    return "its threads can run in other orders than the one that was tried";
  }

  bool HasOtherThreads() const override { return ThreadScheduler::Get().has_other_threads(); }

  void BeginSchedule() {
    own_thread.may_begin_schedule = false;
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.Begin(frame_, /*checks_memory=*/true);
    threads_at_start_ = scheduler.next_id();
    this_scheduler = &scheduler;
  }

 private:
  void ScheduleEarlierThreads() {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    if (!scheduler.is_running()) BeginSchedule();
    {
      const Step step;
      scheduler.SetOutsideThreads(FreeThread::ScheduleAll());
      if (scheduler.has_other_threads()) return;
      scheduler.End();
    }
    LeaveSchedule();
    own_thread.may_begin_schedule = true;
  }

  const void* frame_ = nullptr;
  ThreadId threads_at_start_ = 0;
  size_t lasting_threads_ = 1;
  bool has_suppressions_ = false;
};

constinit CaseScheduler case_scheduler;

}  // namespace

void ScheduleAllCases() { SetCaseObserver(&case_scheduler); }

void BeginScheduleOfCase() { case_scheduler.BeginSchedule(); }

}  // namespace confute::internal

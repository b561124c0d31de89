// Runs the calls of a state machine on scheduled threads, with the switches that its program has.

#include <confute/internal/property.h>
#include <confute/internal/threads.h>
#include <confute/internal/trace.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "engine/observe/feedback.h"
#include "engine/observe/points.h"
#include "engine/process/threads.h"
#include "engine/run/execution.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/outermost_frame.h"
#include "engine/threads/case_threads.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/thread_locals.h"

namespace confute::internal {
namespace {

// Thread 0 is the caller's own. The others are real threads too, reused from case to case.
class CallRunner final : public ScheduledCall {
 public:
  static CallRunner& OfThisProcess() {
    static constinit CallRunner* runner = nullptr;
    if (runner == nullptr || runner->scheduler_ != &ThreadScheduler::Get())
      runner = new CallRunner(runner);
    return *runner;
  }

  void Run(ThreadWork& work, std::span<const Switch> switches, bool is_alone) {
    if (work_ != nullptr) ReportMisuse("one schedule was started inside another");
    count_ = work.ThreadCount();
    if (count_ > kMaxThreads)
      ReportMisuse(Format("a schedule has at most {} threads", kMaxThreads));
    work_ = &work;
    is_alone_ = is_alone;
    pending_.assign(switches.begin(), switches.end());
    unfinished_ = 0;
    ScheduledThread& caller = scheduler_->running();
    lanes_[0].thread = &caller;
    caller.next_object = caller.next_place = nullptr;
    if (!is_alone) caller.column = 0;
    for (size_t index = 1; index < count_; ++index) StartLane(index);

    AllowUnwinding(false);
    const OwnMemory outer = caller.memory;
    RunLane(0);
    while (unfinished_ > 0) scheduler_->Wait({Resource::kOtherThreads, this});
    for (size_t index = 1; index < count_; ++index)
      scheduler_->memory().Order(lanes_[index].thread->id(), caller.id());
    caller.memory = outer;
    caller.column.reset();
    caller.is_partway = true;
    AllowUnwinding(true);
    work_ = nullptr;
  }

  void ReachPoint(Action action, const void* place) override {
    const size_t index = scheduler_->running().column.value_or(0);
    Lane& lane = lanes_[index];
    if (++lane.thread->point_in_call == lane.next_switch) TakeSwitches(index, action, place);
    // Most races lie between two locked sections or next to an atomic, so suggest those points.
    const bool is_plain = action == Action::kRead || action == Action::kWrite;
    if (!is_alone_ && (!is_plain || lane.was_synchronizing))
      SuggestPoint(lane.thread->point_in_call);
    lane.was_synchronizing = !is_plain;
  }

 private:
  // One thread of the program.
  struct Lane {
    ScheduledThread* thread = nullptr;
    std::shared_ptr<ScheduledThread> worker;
    uint64_t next_switch = 0;  // The point of this call's next pending switch.
    bool was_synchronizing = false;
  };

  explicit CallRunner(CallRunner* inherited) : inherited_(inherited) {}

  void StartLane(size_t index) {
    Lane& lane = lanes_[index];
    if (lane.worker == nullptr) {
      lane.worker = std::make_shared<ScheduledThread>();
      lane.thread = lane.worker.get();
      lane.thread->column = index;
      if (const int error = StartBackgroundThread(Serve, reinterpret_cast<void*>(index)))
        ReportMisuse(SystemError("could not start a thread", error).what());
    }
    lane.thread->is_partway = false;
    lane.thread->next_object = lane.thread->next_place = nullptr;
    ++unfinished_;
    scheduler_->Start(lane.worker);
  }

  [[noreturn]] static void* Serve(void* argument) {
    CallRunner& runner = OfThisProcess();
    const auto index = reinterpret_cast<size_t>(argument);
    UseOwnSignalStack();
    while (true) {
      runner.lanes_[index].thread->turn.Await();
      runner.scheduler_->core().Follow(runner.lanes_[index].thread->core);
      runner.RunLane(index);
      if (--runner.unfinished_ == 0) runner.scheduler_->Wake(&runner, 1);
      runner.scheduler_->Finish();
    }
  }

  // Thread 0 has the property's frames beneath it, which an exception must not reach while other
  // threads are partway through their calls.
  [[gnu::noinline]] void RunLane(size_t index) {
    CONFUTE_OUTERMOST_FRAME();
    ScheduledThread& thread = *lanes_[index].thread;
    thread.memory = OwnMemory(__builtin_frame_address(0));
    for (thread.call_index = 0; thread.call_index < work_->CallCount(index); ++thread.call_index) {
      thread.point_in_call = thread.unnumbered_run = 0;
      thread.recent_objects = {};
      thread.spin = {};
      thread.is_partway = false;
      TakeSwitches(index, Action::kBegin, __builtin_return_address(0));
      scheduler_->OfferSwitch(Action::kBegin, nullptr, __builtin_return_address(0));
      work_->Begin(index, thread.call_index);
      RunCall(index, thread);
      if (IsTracing()) scheduler_->FlushTrace(thread);
      work_->End(index, thread.call_index);
      if (!is_alone_) NoteCallLength(thread.point_in_call);
    }
  }

  void RunCall(size_t index, ScheduledThread& thread) {
    scheduler_->coverage().BeginCall(thread.id());
    scheduler_->memory().BeginCall(thread.id());
    scheduler_->NoteProgress();
    thread.is_partway = true;
    thread.call = this;
    scheduler_->UpdateWatchdog();
    this_scheduler = scheduler_;
    work_->Call(index, thread.call_index);
    this_scheduler = nullptr;
    thread.call = nullptr;
    scheduler_->UpdateWatchdog();
    scheduler_->memory().EndCall(thread.id());
    scheduler_->coverage().EndCall(thread.id());
  }

  static void NoteCallLength(uint64_t points) {
    SuggestAnyPointUpTo(points);
    ++feedback.scheduled_calls;
    feedback.scheduling_points += points;
  }

  // Takes the switches at this thread's current point, and notes the point of its next switch.
  void TakeSwitches(size_t index, Action action, const void* place) {
    Lane& lane = lanes_[index];
    const auto is_in_call = [&](const Switch& entry) {
      return entry.thread == index && entry.call == lane.thread->call_index;
    };
    const auto is_due = [&](const Switch& entry) {
      return is_in_call(entry) && entry.point == lane.thread->point_in_call;
    };
    while (true) {
      const auto due = std::find_if(pending_.begin(), pending_.end(), is_due);
      if (due == pending_.end()) break;
      const size_t wanted = due->next % count_;
      pending_.erase(due);
      if (wanted != index) scheduler_->Preempt(*lanes_[wanted].thread, action, place);
    }
    lane.next_switch = UINT64_MAX;
    for (const Switch& entry : pending_) {
      if (is_in_call(entry)) lane.next_switch = std::min<uint64_t>(lane.next_switch, entry.point);
    }
  }

  [[maybe_unused]] CallRunner* inherited_;  // Keeps a parent's from being reported as a leak.
  ThreadScheduler* scheduler_ = &ThreadScheduler::Get();
  ThreadWork* work_ = nullptr;
  size_t count_ = 0;
  size_t unfinished_ = 0;  // Of the threads other than the caller.
  bool is_alone_ = false;
  std::vector<Switch> pending_;
  std::array<Lane, kMaxThreads> lanes_;
};

class SingleCall final : public ThreadWork {
 public:
  SingleCall(void (*call)(const void*), const void* context) : call_(call), context_(context) {}

  size_t ThreadCount() const override { return 1; }
  size_t CallCount(size_t /*thread*/) const override { return 1; }
  void Begin(size_t /*thread*/, size_t /*call*/) override {}
  void Call(size_t /*thread*/, size_t /*call*/) override { call_(context_); }
  void End(size_t /*thread*/, size_t /*call*/) override {}

 private:
  void (*call_)(const void*);
  const void* context_;
};

void RunCalls(ThreadWork& work, std::span<const Switch> switches, bool is_alone) {
  const ScheduleSeries series;
  const Step outside_any_call;
  CallRunner::OfThisProcess().Run(work, switches, is_alone);
}

}  // namespace

void RunScheduled(ThreadWork& work, std::span<const Switch> switches) {
  RunCalls(work, switches, /*is_alone=*/false);
}

void RunAlone(void (*call)(const void*), const void* context) {
  SingleCall work(call, context);
  RunCalls(work, {}, /*is_alone=*/true);
}

// In a THREADS program, the schedule belongs to the case and lasts as long.
ScheduleSeries::ScheduleSeries() {
  if (own_thread.may_begin_schedule) BeginScheduleOfCase();
  const Step step;
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  has_begun_ = !scheduler.is_running();
  if (has_begun_) scheduler.Begin(__builtin_frame_address(0), /*checks_memory=*/false);
}

ScheduleSeries::~ScheduleSeries() {
  if (has_begun_) ThreadScheduler::Get().End();
}

}  // namespace confute::internal

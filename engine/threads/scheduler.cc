// Decides which thread runs. The state needs no lock, since only the running thread touches it.

#include <confute/internal/scheduler.h>
#include <confute/internal/threads.h>
#include <confute/internal/trace.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>
#include <vector>

#include "engine/observe/feedback.h"
#include "engine/observe/points.h"
#include "engine/process/threads.h"
#include "engine/run/execution.h"
#include "engine/support/format.h"
#include "engine/support/outermost_frame.h"
#include "engine/threads/own_memory.h"
#include "engine/threads/spin_detector.h"
#include "engine/threads/switch_coverage.h"
#include "engine/threads/thread_pool.h"
#include "engine/threads/trace_folder.h"
#include "engine/threads/virtual_clock.h"
#include "engine/threads/waits.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

// A livelock is reported when this much cost builds up and no call ends. A point costs 1. Spinning
// and switching cost more, so that a livelock is found quickly while a long call can still finish.
constexpr uint64_t kLivelockCost = uint64_t{1} << 24;
constexpr uint64_t kRepeatCost = 16;
constexpr uint64_t kSwitchCost = 1024;

// A thread gives way after this many unnumbered points, since it may be waiting in a loop of them.
constexpr uint32_t kLongestUnnumberedRun = 1 << 16;

// A lock that no scheduled thread holds may be with some other thread, which needs real time.
bool WaitForOutsideThread(void* lock, Scheduler::TryLock try_lock) {
  for (int tries = 0; tries < 500 && CountOtherThreads() > 0; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (try_lock(lock)) return true;
  }
  return try_lock(lock);
}

class ThreadScheduler final : public Scheduler {
 public:
  static ThreadScheduler& Get() {
    static auto* const instance = new ThreadScheduler;
    return *instance;
  }

  void SetInSeries(bool is_in_series) {
    is_in_series_ = is_in_series;
    Reset();
  }

  void Run(ThreadWork& work, std::span<const Switch> switches, bool is_alone) {
    if (work_ != nullptr) ReportMisuse("one schedule was started inside another");
    count_ = work.ThreadCount();
    if (count_ > kMaxThreads)
      ReportMisuse(Format("a schedule has at most {} threads", kMaxThreads));
    PrepareThreads(count_, [](size_t thread) { return Get().RunThread(thread); });
    watchdog.Start();

    work_ = &work;
    pending_.assign(switches.begin(), switches.end());
    for (size_t thread = 0; thread < count_; ++thread) {
      unfinished_[thread] = work.CallCount(thread) > 0;
    }
    if (!is_in_series_) Reset();
    is_alone_ = is_alone;
    cost_ = 0;

    AllowUnwinding(false);
    if (const size_t next = RunThread(0); next != 0) SwitchThread(0, next);
    AllowUnwinding(true);
    work_ = nullptr;
  }

  void ReachPoint(Action action, const volatile void* object, const void* place) override {
    Thread& thread = threads_[self_];
    watchdog.NoteProgress();
    const bool is_plain = action == Action::kRead || action == Action::kWrite;
    if (thread.initializers > 0 || (is_plain && thread.memory.Contains(object))) {
      if (++thread.unnumbered_run % kLongestUnnumberedRun == 0) GiveWay();
      return;
    }
    thread.unnumbered_run = 0;
    if (place == nullptr) place = __builtin_return_address(0);
    if (++thread.point == thread.next_switch) TakeSwitches(action, place);
    // Most races lie between two locked sections or next to an atomic, so suggest those points.
    if (!is_alone_ && (!is_plain || thread.was_synchronizing)) SuggestPoint(thread.point);
    thread.was_synchronizing = !is_plain;
    if (object != nullptr) {
      coverage_.NoteAccess(self_, object, place,
                           action != Action::kRead && action != Action::kLoad);
    }
    cost_ += thread.spin.Note(action, object) ? kRepeatCost : 1;
    if (thread.spin.should_give_way()) GiveWay();
  }

  bool Acquire(Resource resource, void* lock, TryLock try_lock, WaitMode mode) override {
    while (try_lock != nullptr ? !try_lock(lock) : waits_.HoldersOf(lock).any()) {
      if (mode == WaitMode::kTry) return false;
      const bool is_held_outside = try_lock != nullptr && waits_.HoldersOf(lock).none();
      if (is_held_outside && mode == WaitMode::kForever && WaitForOutsideThread(lock, try_lock)) {
        break;
      }
      if (!Wait(resource, lock, mode)) return false;
    }
    waits_.Hold(self_, resource, lock);
    if (resource == Resource::kStaticInitializer) ++threads_[self_].initializers;
    return true;
  }

  void Release(const void* lock) override {
    if (waits_.Drop(self_, lock) == Resource::kStaticInitializer) --threads_[self_].initializers;
    waits_.Wake(lock, kMaxThreads);
  }

  bool Wait(Resource resource, const void* object, WaitMode mode) override {
    waits_.Begin(self_, resource, object, mode);
    if (IsTracing()) TraceEvent(waits_.Describe(self_));
    AddCost(kSwitchCost);
    SwitchTo(NextThread());
    if (waits_.waiting()[self_] && mode == WaitMode::kForever) FailWithDeadlock();
    const bool was_woken = waits_.End(self_);
    if (!was_woken && IsTracing()) TraceEvent("times out");
    return was_woken;
  }

  size_t Wake(const void* object, size_t most) override { return waits_.Wake(object, most); }

 private:
  struct Thread {
    uint32_t call = 0;
    uint64_t point = 0;
    uint64_t next_switch = 0;  // The point of this call's next pending switch.
    uint32_t initializers = 0;
    uint32_t unnumbered_run = 0;
    bool was_synchronizing = false;
    SpinDetector spin;
    OwnMemory memory;
    TraceFolder trace;
  };

  void Reset() {
    waits_.Clear();
    virtual_clock = {};
  }

  size_t ColumnOf(size_t thread) const { return is_alone_ ? kMainThread : thread; }

  // Returns the thread to run next. Thread 0 has the property's frames beneath it, which an
  // exception must not reach while other threads are partway through their calls.
  [[gnu::noinline]] size_t RunThread(size_t index) {
    CONFUTE_OUTERMOST_FRAME();
    self_ = index;
    Thread& thread = threads_[index];
    thread.memory = OwnMemory(__builtin_frame_address(0));
    const size_t calls = unfinished_[index] ? work_->CallCount(index) : 0;
    for (thread.call = 0; thread.call < calls; ++thread.call) {
      thread.point = thread.unnumbered_run = 0;
      thread.spin = {};
      TakeSwitches(Action::kBegin, __builtin_return_address(0));
      coverage_.BeginCall(index);
      work_->Begin(index, thread.call);
      RunCall(index, thread.call);
      if (IsTracing()) thread.trace.Flush(ColumnOf(index));
      work_->End(index, thread.call);
      coverage_.EndCall(index);
      if (!is_alone_) NoteCallLength(thread.point);
      cost_ = 0;
    }
    unfinished_[index] = false;
    return unfinished_.any() ? NextThread() : 0;
  }

  static void NoteCallLength(uint64_t points) {
    SuggestAnyPointUpTo(points);
    ++feedback.scheduled_calls;
    feedback.scheduling_points += points;
  }

  void RunCall(size_t thread, size_t call) {
    in_call_[thread] = true;
    watchdog.Watch(in_call_.count() > 1);
    this_scheduler = this;
    work_->Call(thread, call);
    this_scheduler = nullptr;
    watchdog.Pause();
    in_call_[thread] = false;
  }

  // Takes the switches at this thread's current point, and notes the point of its next switch.
  void TakeSwitches(Action action, const void* place) {
    Thread& thread = threads_[self_];
    const auto is_in_call = [&](const Switch& entry) {
      return entry.thread == self_ && entry.call == thread.call;
    };
    const auto is_due = [&](const Switch& entry) {
      return is_in_call(entry) && entry.point == thread.point;
    };
    while (true) {
      const auto due = std::find_if(pending_.begin(), pending_.end(), is_due);
      if (due == pending_.end()) break;
      const size_t wanted = due->next % count_;
      pending_.erase(due);
      if (wanted != self_) Preempt(wanted, action, place);
    }
    thread.next_switch = UINT64_MAX;
    for (const Switch& entry : pending_) {
      if (is_in_call(entry))
        thread.next_switch = std::min<uint64_t>(thread.next_switch, entry.point);
    }
  }

  void Preempt(size_t wanted, Action action, const void* place) {
    const std::optional<size_t> next =
        waits_.waiting_with_timeout()[wanted] ? wanted : FirstFrom(wanted, Others(runnable()));
    if (!next) return;
    coverage_.NoteSwitch(place);
    // Between calls, the columns of the trace show a switch well enough.
    if (IsTracing() && action != Action::kBegin) {
      TraceHere(self_, Format("switched out {}", DescribeAction(action)));
    }
    SwitchTo(*next);
  }

  void GiveWay() {
    SpinDetector& spin = threads_[self_].spin;
    const std::optional<size_t> next =
        FirstFrom(self_, Others(runnable() | waits_.waiting_with_timeout()));
    if (IsTracing() && (next || spin.is_spinning())) {
      TraceEvent(spin.is_spinning() ? "spins" : "gives way after a long turn");
    }
    spin.GiveWay();
    AddCost(kSwitchCost);
    if (next) SwitchTo(*next);
  }

  // Chooses the thread to run when this one cannot. In a deadlock it chooses a waiting thread,
  // which then reports the deadlock from a stack that shows the wait.
  size_t NextThread() const {
    if (const auto next = FirstFrom(self_ + 1, runnable())) return *next;
    if (const auto next = FirstFrom(self_ + 1, waits_.waiting_with_timeout())) return *next;
    const ThreadSet cycle = waits_.InCycle();
    return *FirstFrom(0, cycle.any() ? cycle : waits_.waiting());
  }

  void SwitchTo(size_t next) {
    const size_t self = self_;
    if (next == self) return;
    watchdog.Pause();
    SwitchThread(self, next);
    self_ = self;
    if (in_call_[self]) watchdog.Watch(in_call_.count() > 1);
  }

  ThreadSet runnable() const { return unfinished_ & ~waits_.waiting(); }
  ThreadSet Others(ThreadSet threads) const { return threads.reset(self_); }

  std::optional<size_t> FirstFrom(size_t start, ThreadSet threads) const {
    for (size_t i = 0; i < count_; ++i) {
      if (threads[(start + i) % count_]) return (start + i) % count_;
    }
    return std::nullopt;
  }

  void TraceEvent(const std::string& text) {
    threads_[self_].trace.TraceEvent(ColumnOf(self_), text);
  }

  void AddCost(uint64_t cost) {
    cost_ += cost;
    if (cost_ >= kLivelockCost) FailAsStuck(FailureKind::kLivelock, "", DescribeStuckThreads());
  }

  [[noreturn]] void FailWithDeadlock() {
    FailAsStuck(FailureKind::kDeadlock, waits_.InCycle().any() ? "cycle" : "",
                DescribeStuckThreads());
  }

  // Ends each unfinished thread's trace, and returns a line about each.
  std::string DescribeStuckThreads() {
    std::string lines;
    for (size_t thread = 0; thread < count_; ++thread) {
      if (!unfinished_[thread]) continue;
      threads_[thread].trace.Flush(ColumnOf(thread));
      lines += Format("\n{} {}", is_alone_ ? "the main thread" : Format("thread {}", thread),
                      waits_.waiting()[thread] ? waits_.Describe(thread) : "runs without end");
    }
    return lines;
  }

  ThreadWork* work_ = nullptr;
  size_t count_ = 0;
  size_t self_ = 0;  // The running thread.
  std::vector<Switch> pending_;
  Thread threads_[kMaxThreads];
  ThreadSet unfinished_;
  ThreadSet in_call_;
  Waits waits_;
  SwitchCoverage coverage_;
  uint64_t cost_ = 0;
  bool is_in_series_ = false;
  bool is_alone_ = false;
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

}  // namespace

void RunScheduled(ThreadWork& work, std::span<const Switch> switches) {
  const Step outside_any_call;
  ThreadScheduler::Get().Run(work, switches, /*is_alone=*/false);
}

void RunAlone(void (*call)(const void*), const void* context) {
  const Step outside_any_call;
  SingleCall work(call, context);
  ThreadScheduler::Get().Run(work, {}, /*is_alone=*/true);
}

ScheduleSeries::ScheduleSeries() { ThreadScheduler::Get().SetInSeries(true); }
ScheduleSeries::~ScheduleSeries() { ThreadScheduler::Get().SetInSeries(false); }

}  // namespace confute::internal

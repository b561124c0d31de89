// Decides which thread runs. The state needs no lock, since only the running thread touches it, and
// only within a Step.
#pragma once

#include <confute/internal/scheduler.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/threads/livelock_detector.h"
#include "engine/threads/memory_model.h"
#include "engine/threads/race_detector.h"
#include "engine/threads/schedule.h"
#include "engine/threads/scheduled_thread.h"
#include "engine/threads/shared_core.h"
#include "engine/threads/switch_coverage.h"
#include "engine/threads/waits.h"

namespace confute::internal {

class ThreadScheduler final : public Scheduler {
 public:
  static constexpr size_t kMaxStartedThreads = 4096;

  // A child of fork gets a new one, since it has none of its parent's threads.
  static ThreadScheduler& Get() { return instance != nullptr ? *instance : Make(); }

  // Threads, in scheduler_threads.cc.

  // Makes the caller the main thread, whose own frames lie below `frame`. Threads that are left
  // from before stay, but the order of all that has happened is forgotten.
  void Begin(const void* frame, bool checks_memory);
  void End();
  bool is_running() const { return running_ != nullptr; }
  bool has_other_threads() const { return live_.size() > 1; }
  size_t live_count() const { return live_.size(); }
  ScheduledThread& running() const { return *running_; }
  // The id that the next new thread will have.
  ThreadId next_id() const { return static_cast<ThreadId>(threads_.size()); }

  // Adds a thread that waits for its first turn, or lets one that has finished run again.
  void Start(const std::shared_ptr<ScheduledThread>& thread);
  // Called by a thread on its first turn.
  void Enter(const void* frame);
  // Passes the turn on for the last time.
  void Finish();
  ScheduledThread* FindThread(pthread_t handle) const;
  // Returns false if it timed out.
  bool Join(ScheduledThread& thread, Awaited awaited);
  // Lets the threads from `first` on run until they have ended or have nothing to do.
  void Settle(ThreadId first);
  // The same, but nothing is decided or numbered, for work that only some cases do.
  void SettleUnnumbered(ThreadId first);
  void SetOutsideThreads(size_t count) { outside_threads_ = count; }

  // Points and decisions, in scheduler.cc.

  void ReachPoint(Action action, const volatile void* object, const void* place) override;
  // Unlike ReachPoint, it leaves it to the caller to check and order the access.
  void OfferSwitch(Action action, const volatile void* object, const void* place);
  // Switches to `wanted`, or else to the next thread that can run.
  void Preempt(const ScheduledThread& wanted, Action action, const void* place);
  uint32_t Choose(Decision::Topic topic, size_t count);
  // Whether this case has had a choice that the switches of a machine's program cannot make.
  bool has_other_choices() const { return has_other_choices_; }
  void NoteProgress() { livelock_.NoteProgress(); }
  void Check(const MemoryAccess& access);
  void TraceEvent(const std::string& text);
  void FlushTrace(ScheduledThread& thread);
  // Call it whenever the running thread enters or leaves a machine's call.
  void UpdateWatchdog() const;

  // Locks and waits, in scheduler_waits.cc.

  bool Acquire(Resource resource, void* lock, TryLock try_lock, WaitMode mode) override;
  // `try_lock` returns whether it has settled the matter, for better or worse.
  bool AwaitLock(const Awaited& awaited, absl::FunctionRef<bool()> try_lock);
  void Hold(Resource resource, const void* lock, bool is_shared);
  void Release(const void* lock) override;
  bool Wait(Resource resource, const void* object, WaitMode mode) override;
  bool Wait(const Awaited& awaited);
  size_t Wake(const void* object, size_t most) override;
  void WakeThread(ScheduledThread& thread);
  bool IsWantedAlone(const void* lock) const;

  Schedule& schedule() { return schedule_; }
  const Waits& waits() const { return waits_; }
  MemoryModel& memory() { return memory_; }
  // Null if this program's accesses cannot be seen.
  RaceDetector* races() { return checks_memory_ ? &races_ : nullptr; }
  const SharedCore& core() const { return core_; }
  SwitchCoverage& coverage() { return coverage_; }

 private:
  using Occasion = Schedule::Occasion;

  // A spin or a timeout uses this much of a thread's patience, and a long turn uses 1.
  static constexpr int32_t kCostOfIdling = 64;

  static inline constinit ThreadScheduler* instance = nullptr;
  static ThreadScheduler& Make();
  ThreadScheduler();

  bool CanRun(const ScheduledThread& thread) const;
  bool CanTimeOut(const ScheduledThread& thread) const;
  bool CanGetOn(const ScheduledThread& thread) const {
    return CanRun(thread) || CanTimeOut(thread);
  }
  // The first thread that suits, from the one with this id on and around.
  ScheduledThread* FirstFrom(ThreadId id,
                             absl::FunctionRef<bool(const ScheduledThread&)> suits) const;
  bool IsNumbering();
  Occasion NoteOperation(Action action, const volatile void* object);
  ScheduledThread& ChooseThread(ScheduledThread& usual, Occasion occasion);
  ScheduledThread& ChooseSuccessor();
  ScheduledThread* UsualSuccessor() const;
  void SwitchOut(ScheduledThread& next, Action action, const void* place);
  void GiveWay(const void* place);
  void SwitchTo(ScheduledThread& next);
  size_t ColumnOf(const ScheduledThread& thread) const;

  ScheduledThread& ThreadToReportDeadlock() const;
  [[noreturn]] void FailWithDeadlock();
  void FailIfInLivelock();
  std::string DescribeStuckThreads();

  std::vector<std::shared_ptr<ScheduledThread>> threads_;  // By id.
  std::vector<ScheduledThread*> live_;                     // In the order of their ids.
  ScheduledThread* running_ = nullptr;
  ScheduledThread* settling_ = nullptr;  // The thread that waits in Settle.
  size_t outside_threads_ = 0;
  bool checks_memory_ = false;
  bool has_had_choice_ = false;
  bool is_unnumbered_ = false;
  bool has_other_choices_ = false;

  Schedule schedule_;
  std::vector<ThreadOption> options_;
  Waits waits_;
  MemoryModel memory_;
  RaceDetector races_;
  LivelockDetector livelock_;
  SwitchCoverage coverage_;
  SharedCore core_;
};

}  // namespace confute::internal

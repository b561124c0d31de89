// How scheduled threads take locks, wait, and are found to be stuck.

#include <confute/internal/property.h>
#include <confute/internal/trace.h>

#include <chrono>
#include <thread>

#include "absl/algorithm/container.h"
#include "engine/process/threads.h"
#include "engine/support/format.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

constexpr int kMillisecondsForOutsideThread = 500;

}  // namespace

bool ThreadScheduler::AwaitLock(const Awaited& awaited, absl::FunctionRef<bool()> try_lock) {
  int polls = 0;
  while (!try_lock()) {
    if (awaited.mode == WaitMode::kTry) return false;
    // A lock that no scheduled thread holds may be with some other thread, which needs real time.
    if (awaited.mode == WaitMode::kForever && polls < kMillisecondsForOutsideThread &&
        waits_.HoldersOf(awaited.object).empty() && !IsWantedAlone(awaited.object) &&
        (checks_memory_ ? outside_threads_ : CountOtherThreads()) > 0) {
      ++polls;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } else if (!Wait(awaited)) {
      return false;
    }
  }
  return true;
}

bool ThreadScheduler::Acquire(Resource resource, void* lock, TryLock try_lock, WaitMode mode) {
  const auto try_once = [&] {
    return try_lock != nullptr ? try_lock(lock) : waits_.HoldersOf(lock).empty();
  };
  if (!AwaitLock({resource, lock, mode, virtual_clock.elapsed()}, try_once)) return false;
  Hold(resource, lock, /*is_shared=*/false);
  return true;
}

void ThreadScheduler::Hold(Resource resource, const void* lock, bool is_shared) {
  waits_.AddHold({running_, resource, lock, is_shared});
  memory_.Acquire(running_->id(), lock, is_shared);
}

void ThreadScheduler::Release(const void* lock) {
  const std::optional<Waits::Hold> hold = waits_.DropHold(*running_, lock);
  memory_.Release(running_->id(), lock, hold && hold->is_shared);
  Wake(lock, SIZE_MAX);
}

bool ThreadScheduler::IsWantedAlone(const void* lock) const {
  return absl::c_any_of(live_, [&](const ScheduledThread* thread) {
    return thread != running_ && thread->wanted_alone == lock;
  });
}

bool ThreadScheduler::Wait(Resource resource, const void* object, WaitMode mode) {
  return Wait({resource, object, mode, virtual_clock.elapsed()});
}

bool ThreadScheduler::Wait(const Awaited& awaited) {
  ScheduledThread& thread = *running_;
  const bool may_be_spurious =
      awaited.resource == Resource::kCondition || awaited.resource == Resource::kFutex;
  if (may_be_spurious && Choose(Decision::Topic::kSpurious, 2) != 0) {
    if (IsTracing()) TraceEvent("wakes spuriously");
    ++thread.position.offset;
    SwitchTo(ChooseThread(thread, Occasion::kOperation));
    return true;
  }
  waits_.Begin(thread, awaited);
  if (IsTracing() && awaited.resource != Resource::kOtherThreads)
    TraceEvent(waits_.Describe(thread));
  SwitchTo(ChooseSuccessor());
  if (!thread.awaited) return true;
  if (awaited.mode == WaitMode::kForever) FailWithDeadlock();
  if (IsTracing() && awaited.resource != Resource::kTime) TraceEvent("times out");
  livelock_.NoteTimeout();
  FailIfInLivelock();
  waits_.End(thread);
  virtual_clock.MoveTo(awaited.deadline + livelock_.Overshoot());
  if (settling_ != nullptr) thread.patience -= kCostOfIdling;
  return false;
}

size_t ThreadScheduler::Wake(const void* object, size_t most) {
  ThreadList waiters = waits_.WaitersOf(object);
  if (waiters.empty()) return 0;
  if (const auto& first = waiters.front()->awaited;
      most == 1 && first && first->resource == Resource::kCondition) {
    const uint32_t chosen = Choose(Decision::Topic::kWaiter, waiters.size());
    if (IsTracing() && chosen != 0)
      TraceEvent(Format("wakes {}, which has not waited longest", NameOf(*waiters[chosen])));
    waiters.front() = waiters[chosen];
  }
  waiters.resize(std::min(most, waiters.size()));
  for (ScheduledThread* waiter : waiters) WakeThread(*waiter);
  return waiters.size();
}

void ThreadScheduler::WakeThread(ScheduledThread& thread) {
  // The kernel orders these, and a library that we cannot see into may count on it.
  if (thread.awaited && thread.awaited->resource == Resource::kFutex)
    memory_.Order(running_->id(), thread.id());
  waits_.End(thread);
  UpdateWatchdog();
}

ScheduledThread& ThreadScheduler::ThreadToReportDeadlock() const {
  const auto rank = [&](const ScheduledThread* thread) {
    const bool is_for_thread = thread->awaited && thread->awaited->resource >= Resource::kThread;
    return std::pair(!waits_.IsInCycle(*thread), is_for_thread);
  };
  return **absl::c_min_element(live_, [&](auto* a, auto* b) { return rank(a) < rank(b); });
}

void ThreadScheduler::FailWithDeadlock() {
  const bool has_cycle = waits_.IsInCycle(*running_);
  if (!has_cycle && outside_threads_ > 0) {
    ReportMisuse(Format(
        "the scheduler cannot control a wait: {} {}, and a thread outside the schedule may be "
        "meant "
        "to end that. That thread was in a call that the scheduler cannot see when the case began",
        NameOf(*running_), waits_.Describe(*running_)));
  }
  FailAsStuck(FailureKind::kDeadlock, has_cycle ? "cycle" : "", DescribeStuckThreads());
}

void ThreadScheduler::FailIfInLivelock() {
  const auto is_stuck = [&](const ScheduledThread* thread) {
    return !CanGetOn(*thread) || livelock_.IsLooping(*thread);
  };
  if (settling_ != nullptr) return;
  if (absl::c_all_of(live_, is_stuck))
    FailAsStuck(FailureKind::kLivelock, "", DescribeStuckThreads());
  if (!livelock_.HasPausedWithoutEnd()) return;
  FailAsStuck(FailureKind::kLivelock, "",
              "\nthe threads were stopped at the limit on yields and timeouts with no progress" +
                  DescribeStuckThreads());
}

// Ends each thread's trace, and returns a line about each.
std::string ThreadScheduler::DescribeStuckThreads() {
  std::string lines;
  for (ScheduledThread* thread : live_) {
    FlushTrace(*thread);
    if (thread->awaited && thread->awaited->resource == Resource::kOtherThreads) continue;
    lines += Format("\n{} {}{}", NameOf(*thread), waits_.Describe(*thread),
                    CanTimeOut(*thread) ? ", again and again" : "");
  }
  return lines;
}

}  // namespace confute::internal

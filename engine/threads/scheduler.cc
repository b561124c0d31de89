#include "engine/threads/scheduler.h"

#include <confute/internal/trace.h>

#include <algorithm>

#include "absl/algorithm/container.h"
#include "engine/support/format.h"
#include "engine/threads/thread_locals.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

// A thread gives way after this many unnumbered points, since it may be waiting in a loop of them.
constexpr uint32_t kLongestUnnumberedRun = 1 << 16;

}  // namespace

bool ThreadScheduler::CanRun(const ScheduledThread& thread) const {
  return !thread.awaited && (settling_ == nullptr || thread.patience > 0);
}

bool ThreadScheduler::CanTimeOut(const ScheduledThread& thread) const {
  return thread.awaited && thread.awaited->mode == WaitMode::kTimed &&
         (settling_ == nullptr || thread.patience > kCostOfIdling);
}

ScheduledThread* ThreadScheduler::FirstFrom(
    ThreadId id, absl::FunctionRef<bool(const ScheduledThread&)> suits) const {
  ScheduledThread* before = nullptr;
  for (ScheduledThread* thread : live_) {
    if (!suits(*thread)) continue;
    if (thread->id() >= id) return thread;
    if (before == nullptr) before = thread;
  }
  return before;
}

// Points count from the first that has a choice. A position then means the same whether this case
// or an earlier one made a pool, and however long the set-up before it is.
bool ThreadScheduler::IsNumbering() {
  if (is_unnumbered_ || own_thread.static_initializers > 0) return false;
  const auto could_run = [&](const auto* thread) { return thread != running_ && !thread->awaited; };
  if (!has_had_choice_ && absl::c_any_of(live_, could_run)) {
    has_had_choice_ = true;
    running_->spin = {};
  }
  return has_had_choice_;
}

void ThreadScheduler::ReachPoint(Action action, const volatile void* object, const void* place) {
  if (place == nullptr) place = __builtin_return_address(0);
  OfferSwitch(action, object, place);
  if (object == nullptr) return;
  Check({MemoryAccess::Type::kAtomicRead, object, 1, place});
  // The types of <confute/threads.h> do not tell us their orders, so assume the strongest.
  const bool is_atomic = Action::kLoad <= action && action <= Action::kCompareExchange;
  if (is_atomic || action == Action::kWait) memory_.Acquire(running_->id(), object);
  if (is_atomic && action != Action::kLoad) memory_.Release(running_->id(), object);
}

void ThreadScheduler::OfferSwitch(Action action, const volatile void* object, const void* place) {
  ScheduledThread& thread = *running_;
  watchdog.NoteProgress();
  const bool is_plain = action == Action::kRead || action == Action::kWrite;
  if (own_thread.static_initializers > 0 || (is_plain && thread.memory.Contains(object))) {
    if (++thread.unnumbered_run % kLongestUnnumberedRun == 0) GiveWay(place);
    return;
  }
  thread.unnumbered_run = 0;
  thread.next_action = action;
  thread.next_object = object;
  thread.next_place = place;
  if (thread.call != nullptr) thread.call->ReachPoint(action, place);
  if (is_plain ? has_had_choice_ && !is_unnumbered_ : IsNumbering()) {
    thread.position.point += is_plain ? 0 : 1;
    thread.position.offset = is_plain ? thread.position.offset + 1 : 0;
    if (!is_plain || schedule_.MaySwitchAtPlainAccess(thread.position)) {
      SwitchOut(
          ChooseThread(thread, is_plain ? Occasion::kPlainAccess : NoteOperation(action, object)),
          action, place);
    }
  }
  if (action == Action::kBegin) return;
  if (object != nullptr) coverage_.NoteAccess(thread.id(), object, place, !OnlyReads(action));
  thread.spin.Note(action, object) ? livelock_.NotePoll() : livelock_.NoteProgress();
  if (action == Action::kYield || action == Action::kSleep) livelock_.NoteYield();
  if (thread.spin.should_give_way()) GiveWay(place);
}

Schedule::Occasion ThreadScheduler::NoteOperation(Action action, const volatile void* object) {
  if (object == nullptr || action == Action::kUnlock) return Occasion::kOperation;
  auto& recent = running_->recent_objects;
  const bool comes_back = action != Action::kLoad && absl::c_linear_search(recent, object);
  const auto is_own = [&](const Waits::Hold& hold) { return hold.thread == running_; };
  const bool nests = action == Action::kLock && absl::c_any_of(waits_.holds(), is_own);
  recent = {object, recent[0], recent[1], recent[2]};
  return comes_back || nests ? Occasion::kOperationInWindow : Occasion::kOperation;
}

ScheduledThread& ThreadScheduler::ChooseThread(ScheduledThread& usual, Occasion occasion) {
  options_.clear();
  for (const ScheduledThread* thread : live_) {
    if (thread == &usual || CanGetOn(*thread)) {
      options_.push_back({thread->id(), thread->next_object, thread->next_place,
                          thread->id() == 0 && !thread->column, OnlyReads(thread->next_action),
                          thread->awaited.has_value()});
    }
  }
  const ScheduledThread& self = *running_;
  for (const ThreadOption& option : options_)
    has_other_choices_ |= options_.size() > 1 && !threads_[option.thread]->column;
  ScheduledThread& next =
      *threads_[schedule_.ChooseThread(self.position, options_, usual.id(), occasion)];
  if (&next == &usual) return next;
  Decision decision = {self.position, Decision::Topic::kNextThread, next.id()};
  if (&usual == &self && self.column && next.column) {
    decision.in_program = {static_cast<uint32_t>(*self.column), self.call_index,
                           static_cast<uint32_t>(self.point_in_call),
                           static_cast<uint32_t>(*next.column)};
  }
  schedule_.Record(decision);
  return next;
}

uint32_t ThreadScheduler::Choose(Decision::Topic topic, size_t count) {
  if (count < 2 || !IsNumbering() || own_thread.unchecked > 0) return 0;
  has_other_choices_ = true;
  return schedule_.ChooseValue(running_->position, topic, static_cast<uint32_t>(count));
}

void ThreadScheduler::Preempt(const ScheduledThread& wanted, Action action, const void* place) {
  ScheduledThread* const next = FirstFrom(wanted.id(), [&](const ScheduledThread& thread) {
    return &thread != running_ && (CanRun(thread) || (&thread == &wanted && CanTimeOut(thread)));
  });
  if (next != nullptr) SwitchOut(*next, action, place);
}

void ThreadScheduler::SwitchOut(ScheduledThread& next, Action action, const void* place) {
  if (&next == running_) return;
  coverage_.NoteSwitch(place);
  // Between calls, the columns of the trace show a switch well enough.
  if (IsTracing() && action != Action::kBegin) {
    FlushTrace(*running_);
    TraceEvent(Format("switched out {}", DescribeAction(action)));
  }
  SwitchTo(next);
}

// Time passes only when no thread can run, so the earliest deadline comes first. But threads that
// keep timing out must not hold up a distant one.
ScheduledThread* ThreadScheduler::UsualSuccessor() const {
  const ThreadId after = running_->id() + 1;
  if (auto* next = FirstFrom(after, [&](const ScheduledThread& each) { return CanRun(each); }))
    return next;
  auto earliest = VirtualClock::Duration::max();
  for (const ScheduledThread* thread : live_) {
    if (thread->awaited && CanTimeOut(*thread) && !livelock_.HasPausedOften())
      earliest = std::min(earliest, thread->awaited->deadline);
  }
  return FirstFrom(after, [&](const ScheduledThread& thread) {
    return thread.awaited && CanTimeOut(thread) && thread.awaited->deadline <= earliest;
  });
}

// For a thread that cannot go on. In a deadlock it chooses a waiting thread, which then reports
// from a stack that shows the wait.
ScheduledThread& ThreadScheduler::ChooseSuccessor() {
  ScheduledThread* const usual = UsualSuccessor();
  if (usual == nullptr) return settling_ != nullptr ? *settling_ : ThreadToReportDeadlock();
  if (!IsNumbering() && usual == running_) return *usual;
  has_had_choice_ |= !is_unnumbered_ && own_thread.static_initializers == 0;
  if (!IsNumbering()) return *usual;
  ++running_->position.offset;
  return ChooseThread(*usual, Occasion::kStop);
}

void ThreadScheduler::GiveWay(const void* place) {
  ScheduledThread& thread = *running_;
  const bool is_spinning = thread.spin.is_spinning();
  thread.spin.GiveWay();
  if (settling_ != nullptr) thread.patience -= is_spinning ? kCostOfIdling : 1;
  ScheduledThread* next = FirstFrom(thread.id(), [&](const ScheduledThread& other) {
    return &other != &thread && CanGetOn(other);
  });
  if (IsTracing() && (next != nullptr || is_spinning))
    TraceEvent(is_spinning ? "spins" : "gives way after a long turn");
  livelock_.NoteSpin(thread, place);
  FailIfInLivelock();
  if (next == nullptr) return SwitchTo(CanRun(thread) ? thread : *settling_);
  if (IsNumbering()) {
    ++thread.position.offset;
    next = &ChooseThread(*next, Occasion::kSpin);
  }
  SwitchTo(*next);
}

void ThreadScheduler::SwitchTo(ScheduledThread& next) {
  ScheduledThread& self = *running_;
  if (&next == &self) return;
  watchdog.Pause();
  running_ = &next;
  next.turn.Give();
  self.turn.Await();
  core_.Follow(self.core);
  UpdateWatchdog();
}

// A wait that we cannot see does no harm while no other thread has anything to do.
void ThreadScheduler::UpdateWatchdog() const {
  const bool keeps_others_waiting = absl::c_any_of(live_, [&](const ScheduledThread* thread) {
    return thread != running_ && thread->is_partway && CanGetOn(*thread);
  });
  keeps_others_waiting || running_->call != nullptr ? watchdog.Watch(keeps_others_waiting)
                                                    : watchdog.Pause();
}

void ThreadScheduler::Check(const MemoryAccess& access) {
  if (checks_memory_ && own_thread.unchecked <= 0) races_.Check(running_->id(), access);
}

size_t ThreadScheduler::ColumnOf(const ScheduledThread& thread) const {
  if (thread.column) return *thread.column;
  const bool has_columns =
      absl::c_any_of(live_, [](const ScheduledThread* other) { return other->column.has_value(); });
  return has_columns ? kOtherThreads : kMainThread;
}

void ThreadScheduler::TraceEvent(const std::string& text) {
  if (is_unnumbered_) return;
  ScheduledThread& thread = *running_;
  if (thread.trace.IsNewStretch(livelock_.stretch())) FlushTrace(thread);
  const bool is_evident = thread.column || thread.call != nullptr;
  thread.trace.TraceEvent(ColumnOf(thread),
                          is_evident ? text : Format("{} {}", NameOf(thread), text));
}

void ThreadScheduler::FlushTrace(ScheduledThread& thread) { thread.trace.Flush(ColumnOf(thread)); }

}  // namespace confute::internal

// How threads come under the scheduler and leave it.

#include <confute/internal/property.h>
#include <confute/internal/trace.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/support/format.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/thread_locals.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

// How often a thread that this case has started may spin or time out after the case is done.
constexpr int32_t kIdlingsOfNewThread = 100;

}  // namespace

ThreadScheduler& ThreadScheduler::Make() {
  // It stays reachable, so that it is not taken for a leak.
  [[maybe_unused]] static constinit ThreadScheduler* volatile of_parent = nullptr;
  [[maybe_unused]] static const int kOnce = pthread_atfork(nullptr, nullptr, [] {
    LeaveSchedule();
    if (instance != nullptr) {
      instance->core_.Leave();
      of_parent = std::exchange(instance, nullptr);
    }
    own_thread.may_begin_schedule = false;
  });
  instance = new ThreadScheduler;
  return *instance;
}

ThreadScheduler::ThreadScheduler()
    : threads_{std::make_shared<ScheduledThread>()},
      live_{threads_.front().get()},
      races_(memory_, [this](ThreadId id) { return NameOf(*threads_[id]); }) {}

void ThreadScheduler::Begin(const void* frame, bool checks_memory) {
  waits_.DropHolds([](const Waits::Hold& hold) { return hold.thread->is_finished; });
  std::erase_if(threads_, [](const auto& thread) { return thread->is_finished; });
  for (ThreadId id = 0; id < threads_.size(); ++id) {
    ScheduledThread& thread = *threads_[id];
    thread.position = {.thread = id};
    thread.unnumbered_run = 0;
    thread.patience = kCostOfIdling;
    thread.recent_objects = {};
    thread.spin = {};
    thread.trace = {};
  }
  // Threads that are left may be waiting for a time that counts from the old start.
  if (!has_other_threads()) virtual_clock.Restart();
  checks_memory_ = checks_memory;
  has_had_choice_ = has_other_choices_ = false;
  waits_.Normalize();
  memory_.Reset(threads_.size());
  races_.Reset();
  coverage_.Reset();
  livelock_.NoteProgress();
  watchdog.Start();
  core_.Enter();
  running_ = threads_.front().get();
  running_->core = core_.core();
  running_->next_object = running_->next_place = nullptr;
  Enter(frame);
}

void ThreadScheduler::End() {
  waits_.DropHolds([&](const Waits::Hold& hold) { return hold.thread == running_; });
  races_.Reset();
  watchdog.Pause();
  core_.Leave();
  running_ = nullptr;
}

void ThreadScheduler::Start(const std::shared_ptr<ScheduledThread>& thread) {
  if (thread->id() >= threads_.size() || threads_[thread->id()] != thread) {
    if (threads_.size() > kMaxStartedThreads) {
      ReportMisuse(Format("a case may have at most {} threads, with the {} that have not ended",
                          kMaxStartedThreads, live_.size() - 1));
    }
    thread->position = {.thread = next_id()};
    threads_.push_back(thread);
  }
  thread->is_finished = false;
  thread->patience = kIdlingsOfNewThread * kCostOfIdling;
  live_.insert(
      absl::c_find_if(live_, [&](const auto* other) { return other->id() > thread->id(); }),
      thread.get());
  memory_.Order(running_->id(), thread->id());
  livelock_.NoteProgress();
  UpdateWatchdog();
}

void ThreadScheduler::Enter(const void* frame) {
  core_.Follow(running_->core);
  running_->handle = pthread_self();
  running_->system_id = static_cast<int>(syscall(SYS_gettid));
  running_->memory = OwnMemory(frame);
  for (const auto& [resource, lock] : own_thread.locks)
    waits_.AddHold({running_, resource, lock, /*is_shared=*/false});
  own_thread.locks.Clear();
  UpdateWatchdog();
}

void ThreadScheduler::Finish() {
  ScheduledThread& thread = *running_;
  if (IsTracing()) FlushTrace(thread);
  thread.is_finished = true;
  std::erase(live_, &thread);
  Wake(&thread, SIZE_MAX);
  // A robust mutex passes to one of its waiters.
  for (const Waits::Hold& hold : waits_.holds()) {
    if (hold.thread != &thread) continue;
    memory_.Release(thread.id(), hold.lock);
    Wake(hold.lock, SIZE_MAX);
  }
  livelock_.NoteProgress();
  watchdog.Pause();
  running_ = &ChooseSuccessor();
  running_->turn.Give();
}

ScheduledThread* ThreadScheduler::FindThread(pthread_t handle) const {
  // The newest is first, since a handle is used again once its thread is gone.
  const auto found = std::find_if(threads_.rbegin(), threads_.rend(), [&](const auto& thread) {
    return pthread_equal(thread->handle, handle) != 0;
  });
  return found == threads_.rend() ? nullptr : found->get();
}

bool ThreadScheduler::Join(ScheduledThread& thread, Awaited awaited) {
  awaited.object = &thread;
  while (!thread.is_finished) {
    if (awaited.mode == WaitMode::kTry || !Wait(awaited)) return false;
  }
  memory_.Order(thread.id(), running_->id());
  return true;
}

void ThreadScheduler::Settle(ThreadId first) {
  if (!has_other_threads() || settling_ != nullptr) return;
  ScheduledThread& self = *running_;
  std::vector<std::pair<ScheduledThread*, int32_t>> left_out;
  for (ScheduledThread* thread : live_) {
    if (thread->id() < first) left_out.emplace_back(thread, std::exchange(thread->patience, 0));
  }
  settling_ = &self;
  waits_.Begin(self, {Resource::kOtherThreads, this});
  SwitchTo(ChooseSuccessor());
  waits_.End(self);
  settling_ = nullptr;
  for (const auto& [thread, patience] : left_out) thread->patience = patience;
}

void ThreadScheduler::SettleUnnumbered(ThreadId first) {
  const auto set_patience = [&] {
    for (ScheduledThread* thread : live_) {
      if (thread->id() >= first) thread->patience = kCostOfIdling;
    }
  };
  set_patience();
  const bool was_unnumbered = std::exchange(is_unnumbered_, true);
  Settle(first);
  is_unnumbered_ = was_unnumbered;
  set_patience();
}

}  // namespace confute::internal

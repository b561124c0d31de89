#include "engine/threads/outside_threads.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <mutex>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/threads/scheduler.h"
#include "engine/threads/thread_locals.h"

namespace confute::internal {
namespace {

// A thread has about two seconds to answer.
constexpr useconds_t kMicrosecondsPerPoll = 200;
constexpr int kPollsForAnswer = 8000;

struct FreeThreads {
  std::mutex mutex;
  std::vector<FreeThread*> threads;  // In the order of their starts.
  std::atomic<bool> are_wanted = false;
  std::atomic<bool> has_new = false;
};

FreeThreads& AllFreeThreads() {
  static FreeThreads* all = [] {
    pthread_atfork(nullptr, nullptr, [] {
      all = new FreeThreads;
      own_thread.free_thread = nullptr;
    });
    return new FreeThreads;
  }();
  return *all;
}

}  // namespace

FreeThread* FreeThread::Make() {
  FreeThreads& all = AllFreeThreads();
  const std::lock_guard lock(all.mutex);
  all.has_new = true;
  return all.threads.emplace_back(new FreeThread);
}

void FreeThread::Attach(const void* frame) {
  frame_ = frame;
  own_thread.free_thread = this;
}

void FreeThread::Destroy() {
  const std::lock_guard lock(AllFreeThreads().mutex);
  std::erase(AllFreeThreads().threads, this);
  delete this;
}

void FreeThread::SetWait(pthread_cond_t* condition, const uint32_t* futex) {
  const std::lock_guard lock(AllFreeThreads().mutex);
  condition_ = condition;
  futex_ = futex;
}

void FreeThread::SetIdle(bool is_idle) {
  const std::lock_guard lock(AllFreeThreads().mutex);
  if (state_ == (is_idle ? State::kNew : State::kIdle))
    state_ = is_idle ? State::kIdle : State::kNew;
}

bool FreeThread::is_wanted() const { return AllFreeThreads().are_wanted; }

bool FreeThread::TryToEnterSchedule() {
  // The library code below may be the user's copy, whose hooks would come here again.
  own_thread.free_thread = nullptr;
  auto thread = std::make_shared<ScheduledThread>();
  thread->handle = pthread_self();
  const void* const frame = frame_;
  {
    const std::lock_guard lock(AllFreeThreads().mutex);
    if (is_wanted() && state_ == State::kNew) {
      state_ = State::kScheduled;
      scheduled_ = thread;
    }
  }
  ScheduledThread& own = *thread;
  const bool is_scheduled = thread.use_count() > 1;
  thread.reset();
  if (!is_scheduled) {
    own_thread.free_thread = this;
    return false;
  }
  own.turn.Await();
  ThreadScheduler::Get().Enter(frame);
  this_scheduler = &ThreadScheduler::Get();
  return true;
}

bool FreeThread::AreAnyNew() { return AllFreeThreads().has_new; }

size_t FreeThread::ScheduleAll() {
  FreeThreads& all = AllFreeThreads();
  const auto is_new = [](const FreeThread* thread) { return thread->state_ == State::kNew; };
  std::unique_lock lock(all.mutex);
  all.are_wanted = true;
  for (int polls = 0; polls < kPollsForAnswer && absl::c_any_of(all.threads, is_new); ++polls) {
    for (const FreeThread* thread : all.threads) {
      if (!is_new(thread)) continue;
      if (thread->condition_ != nullptr) pthread_cond_broadcast(thread->condition_);
      if (thread->futex_ == nullptr) continue;
      for (const int operation : {FUTEX_WAKE, FUTEX_WAKE_PRIVATE})
        syscall(SYS_futex, thread->futex_, operation, INT_MAX);
    }
    lock.unlock();
    usleep(kMicrosecondsPerPoll);
    lock.lock();
  }
  all.are_wanted = all.has_new = false;
  size_t outside = 0;
  std::erase_if(all.threads, [&](FreeThread* thread) {
    if (is_new(thread)) thread->state_ = State::kOutside;
    if (thread->state_ == State::kOutside) ++outside;
    if (thread->state_ != State::kScheduled) return false;
    ThreadScheduler::Get().Start(thread->scheduled_);
    delete thread;
    return true;
  });
  return outside;
}

}  // namespace confute::internal

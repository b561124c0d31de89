// Tracks which scheduled thread holds each lock, and what each thread waits for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "engine/threads/scheduled_thread.h"

namespace confute::internal {

using ThreadList = absl::InlinedVector<ScheduledThread*, 8>;

class Waits {
 public:
  struct Hold {
    ScheduledThread* thread;
    Resource resource;
    const void* lock;
    bool is_shared;
  };

  // Makes the next case independent of the order in which this one left its threads waiting.
  void Normalize();

  void AddHold(const Hold& hold) { holds_.push_back(hold); }
  // Ends one hold of the lock, the thread's own if it has one.
  std::optional<Hold> DropHold(const ScheduledThread& thread, const void* lock);
  void DropHolds(absl::FunctionRef<bool(const Hold&)> is_dropped);
  const std::vector<Hold>& holds() const { return holds_; }
  ThreadList HoldersOf(const void* lock) const;

  void Begin(ScheduledThread& thread, const Awaited& awaited);
  void End(ScheduledThread& thread);
  // The longest wait is first.
  ThreadList WaitersOf(const void* object) const;

  // Whether the thread waits for one that waits for another, and so on, back to itself.
  bool IsInCycle(const ScheduledThread& thread) const;

  // Returns a phrase such as "waits for mutex 1, held by thread 0".
  std::string Describe(const ScheduledThread& thread);

 private:
  ThreadList AwaitedBy(const ScheduledThread& thread) const;

  std::vector<Hold> holds_;
  std::vector<ScheduledThread*> queue_;
  // Objects are numbered as they are first described, since addresses differ from run to run.
  std::vector<Awaited> described_;
};

// "the main thread", "thread 1" of a state machine, or "thread T1", which the code has started.
std::string NameOf(const ScheduledThread& thread);

}  // namespace confute::internal

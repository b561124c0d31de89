// Which scheduled thread holds each lock, and what each waits for.
#pragma once

#include <confute/internal/scheduler.h>
#include <confute/internal/threads.h>

#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace confute::internal {

using ThreadSet = std::bitset<kMaxThreads>;

class Waits {
 public:
  void Clear();

  void Hold(size_t thread, Resource resource, const void* lock);
  // Ends one hold of the lock, the thread's own if it has one. Returns what kind of lock it was.
  std::optional<Resource> Drop(size_t thread, const void* lock);
  ThreadSet HoldersOf(const void* lock) const;

  void Begin(size_t thread, Resource resource, const void* object, WaitMode mode);
  // Returns whether the thread was woken.
  bool End(size_t thread);
  size_t Wake(const void* object, size_t most);

  ThreadSet waiting() const { return waiting_; }
  ThreadSet waiting_with_timeout() const { return waiting_ & timed_; }

  // The threads that wait, through each other's locks, for themselves.
  ThreadSet InCycle() const;
  // "waits for mutex 1, held by thread 0"
  std::string Describe(size_t thread) const;

 private:
  struct Entry {
    size_t thread;
    Resource resource;
    const void* object;
  };

  const Entry& WaitOf(size_t thread) const;

  std::vector<Entry> holds_;
  std::vector<Entry> queue_;  // The longest wait is first.
  // Objects are numbered as they are first waited for, since addresses differ from run to run.
  std::vector<Entry> first_waits_;
  ThreadSet waiting_;
  ThreadSet timed_;
};

}  // namespace confute::internal

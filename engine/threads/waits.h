// Tracks which scheduled thread holds each lock, and what each thread waits for.
#pragma once

#include <confute/internal/scheduler.h>
#include <confute/internal/threads.h>

#include <algorithm>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/format.h"

namespace confute::internal {

using ThreadSet = std::bitset<kMaxThreads>;

inline std::string_view NameOf(Resource resource) {
  constexpr std::string_view kNames[] = {
      "mutex",     "shared mutex", "once flag", "static initializer", "condition variable",
      "semaphore", "futex"};
  static_assert(std::size(kNames) == static_cast<size_t>(Resource::kFutex) + 1);
  return kNames[static_cast<size_t>(resource)];
}

class Waits {
 public:
  void Clear() {
    holds_.clear();
    queue_.clear();
    first_waits_.clear();
    waiting_.reset();
  }

  void Hold(size_t thread, Resource resource, const void* lock) {
    holds_.push_back({thread, resource, lock});
  }

  // Ends one hold of the lock, the thread's own if it has one. Returns what kind of lock it was.
  std::optional<Resource> Drop(size_t thread, const void* lock) {
    auto found = holds_.end();
    for (auto hold = holds_.begin(); hold != holds_.end(); ++hold) {
      if (hold->object == lock && (found == holds_.end() || hold->thread == thread)) found = hold;
    }
    if (found == holds_.end()) return std::nullopt;
    const Resource resource = found->resource;
    holds_.erase(found);
    return resource;
  }

  ThreadSet HoldersOf(const void* lock) const {
    ThreadSet holders;
    for (const Entry& hold : holds_) {
      if (hold.object == lock) holders[hold.thread] = true;
    }
    return holders;
  }

  void Begin(size_t thread, Resource resource, const void* object, WaitMode mode) {
    queue_.push_back({thread, resource, object});
    waiting_[thread] = true;
    timed_[thread] = mode == WaitMode::kTimed;
    const auto is_same = [&](const Entry& wait) { return wait.object == object; };
    if (std::none_of(first_waits_.begin(), first_waits_.end(), is_same)) {
      first_waits_.push_back(queue_.back());
    }
  }

  // Returns whether the thread was woken.
  bool End(size_t thread) {
    waiting_[thread] = false;
    return std::erase_if(queue_, [&](const Entry& wait) { return wait.thread == thread; }) == 0;
  }

  size_t Wake(const void* object, size_t most) {
    size_t woken = 0;
    for (auto wait = queue_.begin(); wait != queue_.end() && woken < most;) {
      if (wait->object != object) {
        ++wait;
        continue;
      }
      waiting_[wait->thread] = false;
      wait = queue_.erase(wait);
      ++woken;
    }
    return woken;
  }

  ThreadSet waiting() const { return waiting_; }
  ThreadSet waiting_with_timeout() const { return waiting_ & timed_; }

  // Returns the threads in a cycle, where each waits for a lock that the next one holds.
  ThreadSet InCycle() const {
    ThreadSet in_cycle;
    for (const Entry& start : queue_) {
      ThreadSet awaited = HoldersOf(start.object);
      for (size_t length = 1; length < queue_.size(); ++length) {
        for (const Entry& wait : queue_) {
          if (awaited[wait.thread]) awaited |= HoldersOf(wait.object);
        }
      }
      in_cycle[start.thread] = awaited[start.thread];
    }
    return in_cycle;
  }

  // Returns a phrase such as "waits for mutex 1, held by thread 0".
  std::string Describe(size_t thread) const {
    const Entry& wait = *std::find_if(queue_.begin(), queue_.end(),
                                      [&](const Entry& each) { return each.thread == thread; });
    size_t number = 1;
    for (const Entry& first : first_waits_) {
      if (first.object == wait.object) break;
      if (first.resource == wait.resource) ++number;
    }
    std::string text = Format("waits for {} {}", NameOf(wait.resource), number);
    const ThreadSet holders = HoldersOf(wait.object);
    std::string_view separator = ", held by";
    for (size_t holder = 0; holder < kMaxThreads; ++holder) {
      if (holders[holder]) text += Format("{} thread {}", std::exchange(separator, " and"), holder);
    }
    if (holders.none() && wait.resource <= Resource::kSharedMutex) {
      text += ", locked outside the schedule";
    }
    return text;
  }

 private:
  struct Entry {
    size_t thread;
    Resource resource;
    const void* object;
  };

  std::vector<Entry> holds_;
  std::vector<Entry> queue_;  // The longest wait is first.
  // Objects are numbered as they are first waited for, since addresses differ from run to run.
  std::vector<Entry> first_waits_;
  ThreadSet waiting_;
  ThreadSet timed_;
};

}  // namespace confute::internal

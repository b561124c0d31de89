#include "engine/threads/waits.h"

#include <algorithm>
#include <utility>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string_view NameOf(Resource resource) {
  constexpr std::string_view kNames[] = {
      "mutex",     "shared mutex", "once flag", "static initializer", "condition variable",
      "semaphore", "futex"};
  static_assert(std::size(kNames) == static_cast<size_t>(Resource::kFutex) + 1);
  return kNames[static_cast<size_t>(resource)];
}

}  // namespace

void Waits::Clear() {
  holds_.clear();
  queue_.clear();
  first_waits_.clear();
  waiting_.reset();
}

void Waits::Hold(size_t thread, Resource resource, const void* lock) {
  holds_.push_back({thread, resource, lock});
}

std::optional<Resource> Waits::Drop(size_t thread, const void* lock) {
  auto found = holds_.end();
  for (auto hold = holds_.begin(); hold != holds_.end(); ++hold) {
    if (hold->object == lock && (found == holds_.end() || hold->thread == thread)) found = hold;
  }
  if (found == holds_.end()) return std::nullopt;
  const Resource resource = found->resource;
  holds_.erase(found);
  return resource;
}

ThreadSet Waits::HoldersOf(const void* lock) const {
  ThreadSet holders;
  for (const Entry& hold : holds_) {
    if (hold.object == lock) holders[hold.thread] = true;
  }
  return holders;
}

void Waits::Begin(size_t thread, Resource resource, const void* object, WaitMode mode) {
  queue_.push_back({thread, resource, object});
  waiting_[thread] = true;
  timed_[thread] = mode == WaitMode::kTimed;
  const auto is_same = [&](const Entry& wait) { return wait.object == object; };
  if (std::none_of(first_waits_.begin(), first_waits_.end(), is_same)) {
    first_waits_.push_back(queue_.back());
  }
}

bool Waits::End(size_t thread) {
  waiting_[thread] = false;
  return std::erase_if(queue_, [&](const Entry& wait) { return wait.thread == thread; }) == 0;
}

size_t Waits::Wake(const void* object, size_t most) {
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

ThreadSet Waits::InCycle() const {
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

const Waits::Entry& Waits::WaitOf(size_t thread) const {
  return *std::find_if(queue_.begin(), queue_.end(),
                       [&](const Entry& wait) { return wait.thread == thread; });
}

std::string Waits::Describe(size_t thread) const {
  const Entry& wait = WaitOf(thread);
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

}  // namespace confute::internal

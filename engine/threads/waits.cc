#include "engine/threads/waits.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string_view NameOf(Resource resource) {
  constexpr std::string_view kNames[] = {
      "mutex",     "shared mutex", "once flag", "static initializer", "condition variable",
      "semaphore", "futex",        "barrier"};
  static_assert(std::size(kNames) == static_cast<size_t>(Resource::kThread));
  return kNames[static_cast<size_t>(resource)];
}

}  // namespace

std::string NameOf(const ScheduledThread& thread) {
  if (thread.column) return Format("thread {}", *thread.column);
  return thread.id() == 0 ? "the main thread" : Format("thread T{}", thread.id());
}

void Waits::Normalize() {
  absl::c_sort(queue_, [](const auto* a, const auto* b) { return a->id() < b->id(); });
  described_.clear();
}

std::optional<Waits::Hold> Waits::DropHold(const ScheduledThread& thread, const void* lock) {
  auto found = holds_.end();
  for (auto hold = holds_.begin(); hold != holds_.end(); ++hold) {
    if (hold->lock == lock && (found == holds_.end() || hold->thread == &thread)) found = hold;
  }
  if (found == holds_.end()) return std::nullopt;
  const Hold hold = *found;
  holds_.erase(found);
  return hold;
}

void Waits::DropHolds(absl::FunctionRef<bool(const Hold&)> is_dropped) {
  std::erase_if(holds_, is_dropped);
}

ThreadList Waits::HoldersOf(const void* lock) const {
  ThreadList holders;
  for (const Hold& hold : holds_) {
    if (hold.lock == lock && !absl::c_linear_search(holders, hold.thread))
      holders.push_back(hold.thread);
  }
  return holders;
}

void Waits::Begin(ScheduledThread& thread, const Awaited& awaited) {
  thread.awaited = awaited;
  queue_.push_back(&thread);
}

void Waits::End(ScheduledThread& thread) {
  thread.awaited.reset();
  std::erase(queue_, &thread);
}

ThreadList Waits::WaitersOf(const void* object) const {
  ThreadList waiters;
  for (ScheduledThread* thread : queue_) {
    if (thread->awaited && thread->awaited->object == object) waiters.push_back(thread);
  }
  return waiters;
}

ThreadList Waits::AwaitedBy(const ScheduledThread& thread) const {
  if (!thread.awaited) return {};
  if (thread.awaited->resource != Resource::kThread) return HoldersOf(thread.awaited->object);
  return {static_cast<ScheduledThread*>(const_cast<void*>(thread.awaited->object))};
}

bool Waits::IsInCycle(const ScheduledThread& thread) const {
  ThreadList reached = AwaitedBy(thread);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (ScheduledThread* next : AwaitedBy(*reached[i])) {
      if (!absl::c_linear_search(reached, next)) reached.push_back(next);
    }
  }
  return absl::c_linear_search(reached, &thread);
}

std::string Waits::Describe(const ScheduledThread& thread) {
  if (!thread.awaited) return "runs without end";
  const Awaited& awaited = *thread.awaited;
  if (awaited.resource == Resource::kTime) return "sleeps";
  if (awaited.resource == Resource::kOtherThreads) return "is done";
  const ThreadList holders = AwaitedBy(thread);
  if (awaited.resource == Resource::kThread)
    return Format("waits for {} to end", NameOf(*holders.front()));

  const auto is_same = [&](const Awaited& other) { return other.object == awaited.object; };
  if (absl::c_none_of(described_, is_same)) described_.push_back(awaited);
  const auto number =
      1 + std::count_if(described_.begin(), absl::c_find_if(described_, is_same),
                        [&](const Awaited& other) { return other.resource == awaited.resource; });
  std::string text = Format("waits for {} {}", NameOf(awaited.resource), number);
  std::string_view separator = ", held by";
  for (const ScheduledThread* holder : holders) {
    text += Format("{} {}{}", std::exchange(separator, " and"), NameOf(*holder),
                   holder->is_finished ? ", which has ended" : "");
  }
  if (holders.empty() && awaited.resource <= Resource::kSharedMutex)
    text += ", locked outside the schedule";
  return text;
}

}  // namespace confute::internal

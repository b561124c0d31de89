#include "engine/threads/race_detector.h"

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "engine/failure/failure.h"
#include "engine/observe/points.h"
#include "engine/support/format.h"
#include "engine/threads/suppressions.h"
#include "engine/threads/thread_locals.h"
#include "engine/threads/watchdog.h"

namespace confute::internal {
namespace {

using AccessType = MemoryAccess::Type;

// Each block counts as at least the size of its record.
constexpr size_t kMaxHeldBackBytes = size_t{64} << 20;
constexpr size_t kBytesOfRecord = 64;

bool Writes(AccessType type) {
  return type != AccessType::kRead && type != AccessType::kAtomicRead;
}

bool IsAtomic(AccessType type) {
  return type == AccessType::kAtomicRead || type == AccessType::kAtomicWrite;
}

// Whether all that races with `weaker` also races with `access`, if that does not happen before it.
bool Covers(const PastAccess& access, const PastAccess& weaker) {
  return (weaker.bytes & ~access.bytes) == 0 && (access.writes || !weaker.writes) &&
         (!access.is_atomic || weaker.is_atomic);
}

std::string_view NameOfAccess(bool writes, bool is_atomic) {
  if (is_atomic) return writes ? "an atomic write" : "an atomic read or a lock";
  return writes ? "a write" : "a read";
}

std::string_view NameOfAccess(AccessType type) {
  return type == AccessType::kFree ? "a free" : NameOfAccess(Writes(type), IsAtomic(type));
}

}  // namespace

void RaceDetector::Reset() {
  shadow_.Clear();
  while (!order_of_frees_.empty()) ReleaseOldest();
  if (stacks_.Trim()) suppressed_.clear();
  evictions_ = 0;
}

void RaceDetector::Check(ThreadId thread, const MemoryAccess& access) {
  constexpr uintptr_t kWordSize = ShadowBlock::kWordSize;
  const auto begin = reinterpret_cast<uintptr_t>(access.address);
  const uintptr_t end = begin + access.size;
  for (uintptr_t at = begin; at < end; at = (at | (kWordSize - 1)) + 1) {
    ShadowBlock& block = shadow_.BlockAt(at);
    if (block.may_be_freed) [[unlikely]] {
      if (const FreedBlock* freed = FindFreed(at, at + 1))
        ReportUseAfterFree(thread, access, *freed);
      const uintptr_t start = at & -ShadowBlock::kSize;
      block.may_be_freed = FindFreed(start, start + ShadowBlock::kSize) != nullptr;
    }
    const uintptr_t size = std::min(end - at, kWordSize);
    CheckWord(thread, access, at, block.WordAt(at), ((1U << size) - 1) << at % kWordSize);
  }
}

void RaceDetector::CheckWord(ThreadId thread, const MemoryAccess& access, uintptr_t address,
                             ShadowWord& word, uint8_t bytes) {
  const VectorClock& clock = model_.ClockOf(thread);
  PastAccess own = {clock.EpochOf(thread).time,    0,
                    static_cast<uint16_t>(thread), bytes,
                    Writes(access.type),           IsAtomic(access.type)};
  PastAccess* slot = nullptr;
  for (PastAccess& past : word) {
    if (past.bytes == 0) {
      if (slot == nullptr) slot = &past;
    } else if (past.thread == thread && past.time == own.time && Covers(past, own)) {
      return;
    } else if (!clock.HappensAfter({past.thread, past.time})) {
      if ((past.bytes & bytes) != 0 && (past.writes || own.writes) &&
          !(past.is_atomic && own.is_atomic)) {
        ReportRace(thread, access, address, past);
      }
    } else if (Covers(own, past)) {
      past.bytes = 0;
      slot = &past;
    }
  }
  if (access.type == AccessType::kFree) return;
  own.stack = stacks_.Number(own_thread.calls, access.place);
  // A loop over bytes would otherwise take a slot for each.
  for (PastAccess& past : word) {
    if (past.stack != own.stack || past.thread != thread || past.time != own.time ||
        past.writes != own.writes || past.is_atomic != own.is_atomic)
      continue;
    past.bytes |= bytes;
    return;
  }
  *(slot != nullptr ? slot : &word[evictions_++ % word.size()]) = own;
}

const RaceDetector::FreedBlock* RaceDetector::FindFreed(uintptr_t begin, uintptr_t end) const {
  auto block = freed_.lower_bound(end);
  return block != freed_.begin() && (--block)->second.end > begin ? &block->second : nullptr;
}

void RaceDetector::Free(ThreadId thread, void* block, const void* place, bool may_race) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  MemoryAccess access = {AccessType::kFree, block, 0, place};
  if (const FreedBlock* freed = FindFreed(begin, begin + 1))
    ReportUseAfterFree(thread, access, *freed);
  access.size = malloc_usable_size(block);
  shadow_.ForEachWord(begin, begin + access.size, [&](uintptr_t address, ShadowBlock& shadow) {
    if (may_race) CheckWord(thread, access, address, shadow.WordAt(address), UINT8_MAX);
    shadow.may_be_freed = true;
  });
  freed_[begin] = {begin + access.size, thread, stacks_.Number(own_thread.calls, place)};
  order_of_frees_.push_back(begin);
  freed_bytes_ += access.size + kBytesOfRecord;
  while (freed_bytes_ > kMaxHeldBackBytes) ReleaseOldest();
}

void RaceDetector::ReleaseOldest() {
  const uintptr_t begin = order_of_frees_.front();
  const uintptr_t end = freed_.extract(begin).mapped().end;
  order_of_frees_.pop_front();
  freed_bytes_ -= end - begin + kBytesOfRecord;
  Forget(begin, end);
  std::free(reinterpret_cast<void*>(begin));
}

void RaceDetector::Forget(uintptr_t begin, uintptr_t end) {
  shadow_.ForEachWord(begin, end,
                      [](uintptr_t address, ShadowBlock& block) { block.WordAt(address) = {}; });
}

void RaceDetector::ReportRace(ThreadId thread, const MemoryAccess& access, uintptr_t address,
                              const PastAccess& earlier) {
  has_seen_suppressed_race = true;  // Or else the process ends here.
  const std::pair stacks(stacks_.Number(own_thread.calls, access.place), earlier.stack);
  if (suppressed_.contains(stacks) || IsRaceBenign(address)) return;
  RawFailure failure(FailureKind::kDataRace, "", "data race");
  failure.earlier = stacks_.Read(earlier.stack);
  const int error = errno;
  if (AreStacksSuppressed(stacks_.Read(stacks.first), failure.earlier)) {
    suppressed_.insert(stacks);
  } else if (!IsVariableSuppressed(address)) {
    failure.message +=
        Format("\n{} by {} races with {} by {}", NameOfAccess(access.type), name_of_(thread),
               NameOfAccess(earlier.writes, earlier.is_atomic), name_of_(earlier.thread));
    FailInThread(failure);
  }
  errno = error;
}

void RaceDetector::ReportUseAfterFree(ThreadId thread, const MemoryAccess& access,
                                      const FreedBlock& freed) const {
  const bool frees = access.type == AccessType::kFree;
  const std::string_view cause = frees ? "double free" : "use after free";
  RawFailure failure(FailureKind::kUseAfterFree, cause, cause);
  failure.message += Format("\n{} by {} follows a free by {}", NameOfAccess(access.type),
                            name_of_(thread), name_of_(freed.thread));
  failure.freed = stacks_.Read(freed.stack);
  if (!frees) {
    failure.access.address = reinterpret_cast<uintptr_t>(access.address);
    failure.access.type = Writes(access.type) ? BadAccess::Type::kWrite : BadAccess::Type::kRead;
    if (!IsAtomic(access.type)) failure.access.size = access.size;
  }
  FailInThread(failure);
}

}  // namespace confute::internal

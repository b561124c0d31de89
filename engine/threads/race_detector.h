// Fails a case at a data race, or at a use of memory that has been freed.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "engine/threads/call_stack.h"
#include "engine/threads/memory_model.h"
#include "engine/threads/shadow_memory.h"

namespace confute::internal {

struct MemoryAccess {
  enum class Type : uint8_t { kRead, kWrite, kAtomicRead, kAtomicWrite, kFree };

  Type type;
  const volatile void* address;
  size_t size;
  const void* place;
};

class RaceDetector {
 public:
  RaceDetector(const MemoryModel& model, std::function<std::string(ThreadId)> name_of)
      : model_(model), name_of_(std::move(name_of)) {}

  // Forgets all accesses, and frees the blocks that were held back.
  void Reset();

  // These must be called on `thread` itself.
  void Check(ThreadId thread, const MemoryAccess& access);
  // Holds the block back, so that its address is not used again while a thread may still have it.
  void Free(ThreadId thread, void* block, const void* place, bool may_race);

  // For memory that has a new owner, such as the stack of a new thread.
  void Forget(uintptr_t begin, uintptr_t end);

 private:
  struct FreedBlock {
    uintptr_t end;
    ThreadId thread;
    StackId stack;
  };

  void CheckWord(ThreadId thread, const MemoryAccess& access, uintptr_t address, ShadowWord& word,
                 uint8_t bytes);
  const FreedBlock* FindFreed(uintptr_t begin, uintptr_t end) const;
  void ReleaseOldest();
  void ReportRace(ThreadId thread, const MemoryAccess& access, uintptr_t address,
                  const PastAccess& earlier);
  [[noreturn]] void ReportUseAfterFree(ThreadId thread, const MemoryAccess& access,
                                       const FreedBlock& freed) const;

  const MemoryModel& model_;
  std::function<std::string(ThreadId)> name_of_;
  ShadowMemory shadow_;
  StackTable stacks_;
  uint32_t evictions_ = 0;
  absl::flat_hash_set<std::pair<StackId, StackId>> suppressed_;

  std::map<uintptr_t, FreedBlock> freed_;
  std::deque<uintptr_t> order_of_frees_;
  size_t freed_bytes_ = 0;
};

}  // namespace confute::internal

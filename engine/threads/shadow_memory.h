// The latest accesses to each word of memory.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "engine/threads/call_stack.h"

namespace confute::internal {

struct PastAccess {
  uint32_t time;
  StackId stack;
  uint16_t thread;
  uint8_t bytes;  // A bit for each byte of the word. Zero if there is no access.
  bool writes : 1;
  bool is_atomic : 1;
};

// With more accesses than these that nothing orders, one is dropped, and a race with it is missed.
using ShadowWord = std::array<PastAccess, 4>;

struct ShadowBlock {
  static constexpr uintptr_t kWordSize = 8;
  static constexpr uintptr_t kSize = 256;

  bool may_be_freed;  // Whether some of it lies in a block of the heap that was freed.
  ShadowWord words[kSize / kWordSize];

  ShadowWord& WordAt(uintptr_t address) { return words[address % kSize / kWordSize]; }
};

class ShadowMemory {
 public:
  void Clear() {
    blocks_.clear();
    last_ = nullptr;
  }

  // A new block may be freed, until the caller says otherwise.
  ShadowBlock& BlockAt(uintptr_t address) {
    if (last_ != nullptr && address / ShadowBlock::kSize == last_key_) return *last_;
    return FindOrAdd(address / ShadowBlock::kSize);
  }

  // Visits the words of [begin, end) that have a block.
  void ForEachWord(uintptr_t begin, uintptr_t end,
                   absl::FunctionRef<void(uintptr_t address, ShadowBlock& block)> visit);

 private:
  ShadowBlock& FindOrAdd(uintptr_t key);

  absl::flat_hash_map<uintptr_t, ShadowBlock*> blocks_;
  std::vector<std::unique_ptr<ShadowBlock>> storage_;  // Reused from case to case.
  uintptr_t last_key_ = 0;
  ShadowBlock* last_ = nullptr;
};

}  // namespace confute::internal

#include "engine/threads/shadow_memory.h"

#include <algorithm>

namespace confute::internal {

ShadowBlock& ShadowMemory::FindOrAdd(uintptr_t key) {
  // These stand for 32 MiB, and take 200. Starting afresh can only miss a race.
  constexpr size_t kMaxBlocks = size_t{1} << 17;
  if (blocks_.size() > kMaxBlocks) blocks_.clear();
  ShadowBlock*& block = blocks_[key];
  if (block == nullptr) {
    if (storage_.size() < blocks_.size()) storage_.push_back(std::make_unique<ShadowBlock>());
    block = storage_[blocks_.size() - 1].get();
    *block = {.may_be_freed = true, .words = {}};
  }
  last_key_ = key;
  last_ = block;
  return *block;
}

void ShadowMemory::ForEachWord(uintptr_t begin, uintptr_t end,
                               absl::FunctionRef<void(uintptr_t, ShadowBlock&)> visit) {
  constexpr uintptr_t kSize = ShadowBlock::kSize;
  const auto visit_block = [&](uintptr_t key, ShadowBlock& block) {
    const uintptr_t last = std::min(end, (key + 1) * kSize);
    for (uintptr_t word = std::max(begin & -ShadowBlock::kWordSize, key * kSize); word < last;
         word += ShadowBlock::kWordSize) {
      visit(word, block);
    }
  };
  if ((end - begin) / kSize <= blocks_.size()) {
    for (uintptr_t key = begin / kSize; key * kSize < end; ++key) {
      if (const auto found = blocks_.find(key); found != blocks_.end())
        visit_block(key, *found->second);
    }
    return;
  }
  std::vector<uintptr_t> keys;
  for (const auto& [key, block] : blocks_) {
    if (begin / kSize <= key && key * kSize < end) keys.push_back(key);
  }
  std::sort(keys.begin(), keys.end());  // The table's own order differs between processes.
  for (const uintptr_t key : keys) visit_block(key, *blocks_[key]);
}

}  // namespace confute::internal

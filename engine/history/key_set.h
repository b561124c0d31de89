// A set of keys that all have the same number of words. It holds whole keys, so that no collision
// of hashes can change a verdict.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "engine/support/random.h"

namespace confute::internal {

class KeySet {
 public:
  using Key = std::span<const uint64_t>;

  explicit KeySet(size_t width) : width_(width), words_(kFirstCapacity * width) {}

  // Returns whether the key is new. Its first word must not be 0, which marks an empty slot.
  bool Insert(Key key) {
    if (IsFull()) Grow();
    uint64_t* slot = SlotOf(key);
    if (*slot != 0) return false;
    std::copy(key.begin(), key.end(), slot);
    ++size_;
    return true;
  }

  // The most memory that it will use during the next insertion, which may grow the table.
  size_t PeakBytes() const { return words_.size() * sizeof(uint64_t) * (IsFull() ? 3 : 1); }

 private:
  static constexpr size_t kFirstCapacity = 32;
  using Words = absl::InlinedVector<uint64_t, kFirstCapacity>;

  bool IsFull() const { return size_ >= capacity_ / 4 * 3; }

  // The slot that holds the key, or the empty one where it belongs.
  uint64_t* SlotOf(Key key) {
    uint64_t hash = 0;
    for (const uint64_t word : key) hash = Mix(hash ^ word);
    for (;; ++hash) {
      uint64_t* slot = &words_[(hash & (capacity_ - 1)) * width_];
      if (*slot == 0 || std::mismatch(key.begin(), key.end(), slot).first == key.end()) return slot;
    }
  }

  void Grow() {
    const Words old = std::move(words_);
    capacity_ *= 2;
    words_.assign(capacity_ * width_, 0);
    for (size_t at = 0; at < old.size(); at += width_) {
      if (old[at] != 0) std::copy_n(&old[at], width_, SlotOf({&old[at], width_}));
    }
  }

  size_t width_;
  size_t capacity_ = kFirstCapacity;
  size_t size_ = 0;
  Words words_;
};

}  // namespace confute::internal

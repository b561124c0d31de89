// Hands out the numbers from 0 to some last one, each at most once.
#pragma once

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace confute::internal {

class FreeSlots {
 public:
  explicit FreeSlots(uint64_t last) : last_(last) {}

  // Takes `wanted`, or else the next free slot, wrapping around. Some slot must be free.
  uint64_t Take(uint64_t wanted) {
    uint64_t slot = wanted;
    for (auto taken = next_.find(slot); taken != next_.end(); taken = next_.find(slot))
      slot = taken->second;
    // Path compression keeps many requests for one slot from taking quadratic time.
    while (wanted != slot) wanted = std::exchange(next_[wanted], After(slot));
    next_[slot] = After(slot);
    return slot;
  }

 private:
  uint64_t After(uint64_t slot) const { return slot == last_ ? 0 : slot + 1; }

  uint64_t last_;
  // For each taken slot, one that may be free, with none free in between.
  absl::flat_hash_map<uint64_t, uint64_t> next_;
};

}  // namespace confute::internal

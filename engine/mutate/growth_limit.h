// Limits how fast inputs grow, as libFuzzer's -len_control does when there is no custom mutator.
// The limit rises slowly, and only while shorter inputs find nothing new.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/support/limits.h"
#include "engine/support/random.h"

namespace confute::internal {

class GrowthLimit {
 public:
  // How much an input may grow when it is allowed to exceed the limit.
  static constexpr size_t kSlack = 16;

  void RaiseTo(size_t size) { limit_ = std::max(limit_, size); }
  void NoteNewEntry() { calls_since_growth_ = 0; }

  // The size limit for the next mutant of a corpus entry. Each call counts towards raising it.
  size_t Next(size_t entry_size, Random& random) {
    const auto bits = static_cast<size_t>(std::bit_width(limit_));
    if (++calls_since_growth_ > kCallsPerBit * bits && limit_ < kMaxInputBytes) {
      limit_ += bits;
      calls_since_growth_ = 0;
    }
    return std::max(limit_, entry_size + (random.OneIn(kSlackOdds) ? kSlack : 0));
  }
  size_t ForHint(size_t entry_size) const { return std::max(limit_, entry_size) + kSlack; }

 private:
  static constexpr uint64_t kCallsPerBit = 100;
  // An entry that is already over the limit may still grow, on one mutation in this many.
  static constexpr uint64_t kSlackOdds = 64;

  size_t limit_ = 32;
  uint64_t calls_since_growth_ = 0;
};

}  // namespace confute::internal

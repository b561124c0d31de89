// Remembers fingerprints in fixed memory, so that a suite of any length can be streamed.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace confute::internal {

// When it is over capacity it forgets some fingerprints, but it never reports a new one as seen.
class SeenStates {
 public:
  explicit SeenStates(uint64_t capacity)
      : slots_(std::bit_ceil(2 * std::clamp<uint64_t>(capacity, 1, kMaxCapacity)), kUnused) {}

  bool Contains(uint64_t fingerprint) const {
    return slots_[SlotFor(fingerprint)] == Stored(fingerprint);
  }
  void Insert(uint64_t fingerprint) { slots_[SlotFor(fingerprint)] = Stored(fingerprint); }

 private:
  static constexpr uint64_t kMaxCapacity = uint64_t{1} << 28;
  static constexpr uint64_t kUnused = UINT64_MAX;
  static constexpr size_t kMaxProbes = 128;

  static uint64_t Stored(uint64_t fingerprint) { return std::min(fingerprint, kUnused - 1); }

  // Returns the slot that holds the fingerprint, or an unused slot, or else one to overwrite.
  size_t SlotFor(uint64_t fingerprint) const {
    const size_t mask = slots_.size() - 1;
    for (size_t probe = 0; probe < kMaxProbes; ++probe) {
      const size_t slot = (fingerprint + probe) & mask;
      if (slots_[slot] == kUnused || slots_[slot] == Stored(fingerprint)) return slot;
    }
    return fingerprint & mask;
  }

  std::vector<uint64_t> slots_;
};

}  // namespace confute::internal

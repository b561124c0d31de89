// Caches the recorded cases of corpus entries, keyed by the hash of their bytes.
//
// The mutator never runs user code, so this is how it knows an input's structure. The cache is a
// ring of fixed size: it allocates nothing, and the oldest cases make room for new ones. Large
// cases have a second ring, so that they push out no others, and most runs never touch its memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/choice/case.h"

namespace confute::internal {

class CaseCache {
 public:
  // Identifies a cached case. It is safe to look up after the case has been evicted.
  using Position = uint64_t;
  static constexpr Position kNowhere = 0;

  // Returns kNowhere for a case too large to keep.
  Position Add(uint64_t hash, CaseView view);
  Position Find(uint64_t hash) const;
  std::optional<CaseView> At(Position position) const;

  // Copies a case that will soon be evicted, and returns its current position.
  Position KeepAlive(Position position);

  enum Flag : uint8_t {
    kWasLogged = 1 << 0,       // Its comparisons have been logged and turned into hints.
    kIsEntry = 1 << 1,         // It has been selected as a corpus entry.
    kWasOffered = 1 << 2,      // The schedule and the learners have seen it as an entry.
    kHasExtraCounts = 1 << 3,  // Its run set labels or switches, which the schedule cannot judge.
  };
  bool Has(Position position, Flag flag) const;
  void Mark(Position position, Flag flag);

  // An estimate of the time that its run takes, or zero if that is unknown.
  uint32_t CostOf(Position position) const {
    return IsLive(position) ? HeaderAt(position).cost : 0;
  }
  void RaiseCost(Position position, uint64_t cost);

 private:
  static constexpr size_t kRingBytes = size_t{32} << 20;
  static constexpr size_t kLargeRingBytes = size_t{192} << 20;
  // Positions from this one on lie in the second ring.
  static constexpr Position kFirstLarge = kLargeRingBytes << 34;
  static constexpr size_t kSlots = size_t{1} << 16;
  static constexpr size_t kProbes = 4;

  struct alignas(Node) Header {
    uint32_t node_count : 24;
    uint32_t flags : 8;
    uint32_t text_size;
    uint32_t schedule_size;
    uint32_t cost;
  };
  struct Slot {
    uint64_t hash;
    Position position;
  };

  bool IsLive(Position position) const {
    return position >= kFirstLarge ? large_head_ - position <= kLargeRingBytes
                                   : position != kNowhere && head_ - position <= kRingBytes;
  }
  static size_t OffsetOf(Position position) {
    return position >= kFirstLarge ? kRingBytes + position % kLargeRingBytes
                                   : position % kRingBytes;
  }

  const Header& HeaderAt(Position position) const {
    return *reinterpret_cast<const Header*>(rings_ + OffsetOf(position));
  }
  Header& HeaderAt(Position position) {
    return *reinterpret_cast<Header*>(rings_ + OffsetOf(position));
  }

  Position head_ = kRingBytes;
  Position large_head_ = kFirstLarge;
  Slot slots_[kSlots];
  alignas(Node) char rings_[kRingBytes + kLargeRingBytes];
};

}  // namespace confute::internal

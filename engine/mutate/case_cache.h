// The recorded cases of corpus entries, found by their bytes.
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
  // Where a case lies. It stays valid to ask about after the case is gone.
  using Position = uint64_t;
  static constexpr Position kNowhere = 0;

  // Returns kNowhere for a case too large to keep.
  Position Add(uint64_t hash, CaseView view);
  Position Find(uint64_t hash) const;
  std::optional<CaseView> At(Position position) const;

  // Moves a case that is about to be pushed out, and returns where it now lies.
  Position KeepAlive(Position position);

  enum Flag : uint8_t {
    kWasLogged = 1 << 0,  // Its comparisons have been looked at.
    kIsEntry = 1 << 1,    // It has started a chain, so it is in the corpus.
  };
  bool Has(Position position, Flag flag) const;
  void Mark(Position position, Flag flag);

 private:
  static constexpr size_t kRingBytes = size_t{32} << 20;
  static constexpr size_t kLargeRingBytes = size_t{192} << 20;
  // Positions from this one on lie in the second ring.
  static constexpr Position kFirstLarge = kLargeRingBytes << 34;
  static constexpr size_t kSlots = size_t{1} << 16;
  static constexpr size_t kProbes = 4;

  struct Header {
    uint32_t node_count : 24;
    uint32_t flags : 8;
    uint32_t text_size;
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

  Position head_ = kRingBytes;
  Position large_head_ = kFirstLarge;
  Slot slots_[kSlots];
  alignas(Node) char rings_[kRingBytes + kLargeRingBytes];
};

}  // namespace confute::internal

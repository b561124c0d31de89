// The recorded cases of corpus entries, found by their bytes.
//
// The mutator never runs user code, so this is how it knows an input's structure. The cache is a
// ring of fixed size: it allocates nothing, and the oldest cases make room for new ones.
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

  // Whether the comparisons of a case have been looked at.
  bool IsStudied(Position position) const;
  void MarkStudied(Position position);

 private:
  static constexpr size_t kRingBytes = size_t{32} << 20;
  static constexpr size_t kSlots = size_t{1} << 16;
  static constexpr size_t kProbes = 4;

  struct Header {
    uint32_t node_count : 31;
    uint32_t is_studied : 1;
    uint32_t text_size;
  };
  struct Slot {
    uint64_t hash;
    Position position;
  };

  bool IsLive(Position position) const {
    return position != kNowhere && head_ - position <= kRingBytes;
  }

  Position head_ = kRingBytes;
  Slot slots_[kSlots];
  alignas(Node) char ring_[kRingBytes];
};

}  // namespace confute::internal

// The mistakes that can be switched on.
#pragma once

#include <cstdint>

namespace market {

enum class Defect : uint8_t {
  kNone,
  kLastNotAdvanced,     // 1. `last` stays behind once the cache is applied.
  kPacketNumberUsed,    // 2. A snapshot's packet number is taken for its message number.
  kOtherSnapshot,       // 3. Another security's snapshot is adopted.
  kOldMessagesCached,   // 4. A late duplicate is cached, and blocks recovery.
  kBooksNotAdopted,     // 5. A snapshot moves `last`, but not the books.
  kCachedResetIgnored,  // 6. An EmptyBook does nothing once it has been cached.
  kDeleteLeavesHole,    // 7. The exchange leaves a hole where the handler closes up.
};

}  // namespace market

#include "engine/run/coverage.h"

#include <confute/internal/property.h>

#include <cstdlib>
#include <cstring>

// The linker defines these around the sections that -fsanitize=fuzzer fills.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak, gnu::visibility("hidden")]] extern uint8_t __start___sancov_cntrs[];
[[gnu::weak, gnu::visibility("hidden")]] extern uint8_t __stop___sancov_cntrs[];
[[gnu::weak, gnu::visibility("hidden")]] extern const uintptr_t __start___sancov_pcs[];
[[gnu::weak, gnu::visibility("hidden")]] extern const uintptr_t __stop___sancov_pcs[];
[[gnu::weak]] extern uint8_t __start___libfuzzer_extra_counters[];
[[gnu::weak]] extern uint8_t __stop___libfuzzer_extra_counters[];
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {

std::span<uint8_t> EdgeCounters() { return {+__start___sancov_cntrs, +__stop___sancov_cntrs}; }

std::span<uint8_t> ExtraCounters() {
  return {+__start___libfuzzer_extra_counters, +__stop___libfuzzer_extra_counters};
}

// No container, since the linker may take the target's copy of its code, which has counters.
CoveragePause::CoveragePause() : counters_(std::malloc(EdgeCounters().size() + 1)) {
  if (counters_ != nullptr && !EdgeCounters().empty())
    std::memcpy(counters_, EdgeCounters().data(), EdgeCounters().size());
}

CoveragePause::~CoveragePause() {
  if (counters_ != nullptr && !EdgeCounters().empty())
    std::memcpy(EdgeCounters().data(), counters_, EdgeCounters().size());
  std::free(counters_);
}

uintptr_t EdgeAddress(size_t index) {
  // The table has an address and flags for each counter.
  const std::span table(+__start___sancov_pcs, +__stop___sancov_pcs);
  return 2 * index < table.size() ? table[2 * index] + 1 : 0;
}

}  // namespace confute::internal

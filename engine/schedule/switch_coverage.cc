#include "engine/schedule/switch_coverage.h"

#include "engine/support/random.h"

namespace confute::internal {
namespace {

// Pairs are many, so they have counters of their own, where they cannot hide a new place.
struct alignas(64) SwitchCounters {
  uint8_t places[1024];
  uint8_t pairs[2048];
};

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] SwitchCounters switch_counters;

}  // namespace

void SwitchCoverage::Note(const void* place) {
  // The same in every process, so that a seeded run repeats.
  const uint64_t hash =
      Mix(reinterpret_cast<uintptr_t>(place) - reinterpret_cast<uintptr_t>(&switch_counters));
  switch_counters.places[hash % std::size(switch_counters.places)] = 1;
  if (previous_ != 0) {
    switch_counters.pairs[Combine(previous_, hash) % std::size(switch_counters.pairs)] = 1;
  }
  previous_ = hash;
}

}  // namespace confute::internal

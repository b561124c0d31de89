#include "engine/threads/switch_coverage.h"

#include <utility>

#include "engine/support/random.h"

namespace confute::internal {
namespace {

// Interferences are numerous, so they get separate counters and cannot mask a new place of a
// switch.
struct alignas(64) SwitchCounters {
  uint8_t places[1024];
  uint8_t interferences[4096];
};

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] SwitchCounters switch_counters;

// Hashes an offset and not an address, so that a seeded run repeats in spite of ASLR.
uint64_t HashOfPlace(const void* place) {
  return Mix(reinterpret_cast<uintptr_t>(place) - reinterpret_cast<uintptr_t>(&switch_counters));
}

}  // namespace

void SwitchCoverage::NoteSwitch(const void* place) {
  switch_counters.places[HashOfPlace(place) % std::size(switch_counters.places)] = 1;
}

void SwitchCoverage::NoteStaleAccess(const void* place) {
  switch_counters.places[~HashOfPlace(place) % std::size(switch_counters.places)] = 1;
}

void SwitchCoverage::NoteAccess(ThreadId thread, const volatile void* object, const void* place,
                                bool may_write) {
  // Uses the offset within a page, since the rest of an address differs between processes.
  Cell& cell = cells_[reinterpret_cast<uintptr_t>(object) % std::size(cells_)];
  const Access access = {object, place, thread, ++clock_};
  if (CallOf(thread).start != UINT64_MAX) {
    NoteInterference(thread, cell.write, access);
  } else if (cell.write.object == object && cell.write.thread != thread &&
             cell.write.time > start_) {
    const uint64_t pair = Combine(HashOfPlace(cell.write.place), HashOfPlace(place));
    switch_counters.interferences[pair % std::size(switch_counters.interferences)] = 1;
  }
  if (may_write) NoteInterference(cell.read.thread, cell.read, access);
  (may_write ? cell.write : cell.read) = access;
}

void SwitchCoverage::NoteInterference(ThreadId thread, const Access& earlier, const Access& later) {
  Call& call = CallOf(thread);
  if (earlier.object != later.object || earlier.thread == later.thread || earlier.time < call.start)
    return;
  const uint64_t hash = Combine(HashOfPlace(earlier.place), HashOfPlace(later.place));
  const uint64_t pair = Combine(std::exchange(call.last_interference, hash), hash);
  switch_counters.interferences[pair % std::size(switch_counters.interferences)] = 1;
}

}  // namespace confute::internal

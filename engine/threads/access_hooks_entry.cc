// Stands in for ThreadSanitizer's runtime in a THREADS program. The compiler calls these before
// each access to memory, and around each function.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/observe/coverage.h"
#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

bool IsEdgeCounter(const void* address) {
  const std::span counters = EdgeCounters();
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(counters.data()) <
         counters.size();
}

[[gnu::noinline]] void ScheduledAccess(Action action, const void* address, size_t size,
                                       const void* place, bool is_point) {
  const Step step;
  if (IsEdgeCounter(address)) return;
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  if (is_point) scheduler.OfferSwitch(action, address, place);
  scheduler.Check({action == Action::kRead ? MemoryAccess::Type::kRead : MemoryAccess::Type::kWrite,
                   address, size, place});
}

[[gnu::always_inline]] inline void Access(Action action, const void* address, size_t size,
                                          const void* place, bool is_point = true) {
  if (IsScheduled()) ScheduledAccess(action, address, size, place, is_point);
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define CONFUTE_ACCESS(name, action, size) \
  void __tsan_##name(void* address) { Access(Action::action, address, size, CONFUTE_PLACE); }

#define CONFUTE_ACCESSES_OF_KIND(kind, size)    \
  CONFUTE_ACCESS(kind##read##size, kRead, size) \
  CONFUTE_ACCESS(kind##write##size, kWrite, size)

#define CONFUTE_ACCESSES(size)               \
  CONFUTE_ACCESSES_OF_KIND(, size)           \
  CONFUTE_ACCESSES_OF_KIND(unaligned_, size) \
  CONFUTE_ACCESSES_OF_KIND(volatile_, size)  \
  CONFUTE_ACCESSES_OF_KIND(unaligned_volatile_, size)

#define CONFUTE_COPIES(prefix, is_point)                           \
  void* prefix##memset(void* to, int byte, size_t size) {          \
    Access(Action::kWrite, to, size, CONFUTE_PLACE, is_point);     \
    return std::memset(to, byte, size);                            \
  }                                                                \
  void* prefix##memmove(void* to, const void* from, size_t size) { \
    Access(Action::kRead, from, size, CONFUTE_PLACE, is_point);    \
    Access(Action::kWrite, to, size, CONFUTE_PLACE, is_point);     \
    return std::memmove(to, from, size);                           \
  }                                                                \
  [[gnu::alias(#prefix "memmove")]] void* prefix##memcpy(void* to, const void* from, size_t size);

extern "C" {

CONFUTE_ACCESSES(1)
CONFUTE_ACCESSES(2)
CONFUTE_ACCESSES(4)
CONFUTE_ACCESSES(8)
CONFUTE_ACCESSES(16)
CONFUTE_ACCESS(vptr_read, kRead, sizeof(void*))

// A destructor that stores the pointer which is already there races with nothing.
void __tsan_vptr_update(void** address, void* table) {
  Access(Action::kWrite, address, *address == table ? 0 : sizeof(table), CONFUTE_PLACE);
}

void __tsan_read_range(void* address, size_t size) {
  Access(Action::kRead, address, size, CONFUTE_PLACE);
}
void __tsan_write_range(void* address, size_t size) {
  Access(Action::kWrite, address, size, CONFUTE_PLACE);
}

CONFUTE_COPIES(__tsan_, true)
// See cmake/threads_prefix.h.
CONFUTE_COPIES(__confute_, false)

void __tsan_init() {}
void __tsan_func_entry(void* return_address) {
  own_thread.has_run_instrumented_code = true;
  own_thread.calls.Enter(return_address);
}
void __tsan_func_exit() { own_thread.calls.Leave(); }

// A library that is not instrumented may describe the accesses to its objects.
void __tsan_external_read(void* address, void* /*caller*/, void* /*tag*/) {
  Access(Action::kRead, address, 1, CONFUTE_PLACE);
}
void __tsan_external_write(void* address, void* /*caller*/, void* /*tag*/) {
  Access(Action::kWrite, address, 1, CONFUTE_PLACE);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// Stands in for ThreadSanitizer's runtime in a THREADS program. The compiler calls these before
// each access to memory and in place of each atomic operation, and each is a scheduling point.
//
// Every atomic operation is sequentially consistent, whatever order it asks for.

#include <confute/internal/scheduler.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/observe/coverage.h"
#include "engine/threads/interpose.h"

namespace {

using confute::internal::Action;
using confute::internal::Step;

bool IsEdgeCounter(const void* address) {
  const std::span counters = confute::internal::EdgeCounters();
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(counters.data()) <
         counters.size();
}

[[gnu::always_inline]] inline void Access(Action action, const void* address, const void* place) {
  if (!confute::internal::IsScheduled() || IsEdgeCounter(address)) return;
  const Step step(action, address, place);
}

// Not every processor has atomic instructions for 16 bytes.
constinit std::atomic_flag wide_atomics_lock;

// Atomically replaces the value by `change(value)`, and returns the old one.
template <class T, class Change>
T Modify(volatile T* atomic, Change change) {
  if constexpr (sizeof(T) <= sizeof(uint64_t)) {
    T old = __atomic_load_n(atomic, __ATOMIC_SEQ_CST);
    // A load must not write: its object may be constant.
    while (change(old) != old && !__atomic_compare_exchange_n(atomic, &old, change(old), true,
                                                              __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    }
    return old;
  } else {
    while (wide_atomics_lock.test_and_set()) {
    }
    const T old = *atomic;
    if (change(old) != old) *atomic = change(old);
    wide_atomics_lock.clear();
    return old;
  }
}

template <class T>
T CompareExchange(volatile T* atomic, T expected, T desired) {
  return Modify(atomic, [&](T old) { return old == expected ? desired : old; });
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define CONFUTE_ACCESS(name, action) \
  void __tsan_##name(void* address) { Access(Action::action, address, CONFUTE_PLACE); }

#define CONFUTE_ACCESSES_OF_KIND(kind, size) \
  CONFUTE_ACCESS(kind##read##size, kRead)    \
  CONFUTE_ACCESS(kind##write##size, kWrite)

#define CONFUTE_ACCESSES(size)               \
  CONFUTE_ACCESSES_OF_KIND(, size)           \
  CONFUTE_ACCESSES_OF_KIND(unaligned_, size) \
  CONFUTE_ACCESSES_OF_KIND(volatile_, size)  \
  CONFUTE_ACCESSES_OF_KIND(unaligned_volatile_, size)

#define CONFUTE_MODIFY(bits, T, name, action, result)                                      \
  T __tsan_atomic##bits##_##name(volatile T* atomic, T value, int) {                       \
    const Step step(Action::action, atomic, CONFUTE_PLACE);                                \
    return Modify(atomic, [&]([[maybe_unused]] T old) { return static_cast<T>(result); }); \
  }

#define CONFUTE_COMPARE_EXCHANGE(bits, T, strength)                                      \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile T* atomic, T* expected, \
                                                        T desired, int, int) {           \
    const Step step(Action::kCompareExchange, atomic, CONFUTE_PLACE);                    \
    const T wanted = *expected;                                                          \
    const T old = CompareExchange(atomic, wanted, desired);                              \
    if (old != wanted) *expected = old;                                                  \
    return old == wanted;                                                                \
  }

#define CONFUTE_ATOMICS(bits, T)                                                               \
  T __tsan_atomic##bits##_load(volatile T* atomic, int) {                                      \
    const Step step(Action::kLoad, atomic, CONFUTE_PLACE);                                     \
    return Modify(atomic, [](T old) { return old; });                                          \
  }                                                                                            \
  void __tsan_atomic##bits##_store(volatile T* atomic, T value, int) {                         \
    const Step step(Action::kStore, atomic, CONFUTE_PLACE);                                    \
    Modify(atomic, [&](T) { return value; });                                                  \
  }                                                                                            \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* atomic, T expected, T desired, int, \
                                               int) {                                          \
    const Step step(Action::kCompareExchange, atomic, CONFUTE_PLACE);                          \
    return CompareExchange(atomic, expected, desired);                                         \
  }                                                                                            \
  CONFUTE_COMPARE_EXCHANGE(bits, T, strong)                                                    \
  CONFUTE_COMPARE_EXCHANGE(bits, T, weak)                                                      \
  CONFUTE_MODIFY(bits, T, exchange, kExchange, value)                                          \
  CONFUTE_MODIFY(bits, T, fetch_add, kUpdate, old + value)                                     \
  CONFUTE_MODIFY(bits, T, fetch_sub, kUpdate, old - value)                                     \
  CONFUTE_MODIFY(bits, T, fetch_and, kUpdate, (old & value))                                   \
  CONFUTE_MODIFY(bits, T, fetch_or, kUpdate, old | value)                                      \
  CONFUTE_MODIFY(bits, T, fetch_xor, kUpdate, old ^ value)                                     \
  CONFUTE_MODIFY(bits, T, fetch_nand, kUpdate, ~(old & value))

// Libraries that see -fsanitize=thread describe their own locks to the runtime.
#define CONFUTE_IGNORE(name) \
  [[gnu::weak]] void name() {}

extern "C" {

CONFUTE_ACCESSES(1)
CONFUTE_ACCESSES(2)
CONFUTE_ACCESSES(4)
CONFUTE_ACCESSES(8)
CONFUTE_ACCESSES(16)
CONFUTE_ACCESS(vptr_read, kRead)

void __tsan_vptr_update(void* address, void*) { Access(Action::kWrite, address, CONFUTE_PLACE); }
void __tsan_read_range(void* address, size_t) { Access(Action::kRead, address, CONFUTE_PLACE); }
void __tsan_write_range(void* address, size_t) { Access(Action::kWrite, address, CONFUTE_PLACE); }

void* __tsan_memset(void* to, int byte, size_t size) {
  Access(Action::kWrite, to, CONFUTE_PLACE);
  return std::memset(to, byte, size);
}

void* __tsan_memmove(void* to, const void* from, size_t size) {
  Access(Action::kRead, from, CONFUTE_PLACE);
  Access(Action::kWrite, to, CONFUTE_PLACE);
  return std::memmove(to, from, size);
}
[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, size_t size);

CONFUTE_ATOMICS(8, uint8_t)
CONFUTE_ATOMICS(16, uint16_t)
CONFUTE_ATOMICS(32, uint32_t)
CONFUTE_ATOMICS(64, uint64_t)
#ifdef __SIZEOF_INT128__
CONFUTE_ATOMICS(128, __uint128_t)
#endif

void __tsan_atomic_thread_fence(int) {
  const Step step(Action::kFence, nullptr, CONFUTE_PLACE);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}
void __tsan_atomic_signal_fence(int) {}

CONFUTE_IGNORE(__tsan_init)
CONFUTE_IGNORE(__tsan_func_entry)
CONFUTE_IGNORE(__tsan_func_exit)
CONFUTE_IGNORE(__tsan_ignore_thread_begin)
CONFUTE_IGNORE(__tsan_ignore_thread_end)
CONFUTE_IGNORE(__tsan_acquire)
CONFUTE_IGNORE(__tsan_release)
CONFUTE_IGNORE(__tsan_mutex_create)
CONFUTE_IGNORE(__tsan_mutex_destroy)
CONFUTE_IGNORE(__tsan_mutex_pre_lock)
CONFUTE_IGNORE(__tsan_mutex_post_lock)
CONFUTE_IGNORE(__tsan_mutex_post_unlock)
CONFUTE_IGNORE(__tsan_mutex_pre_signal)
CONFUTE_IGNORE(__tsan_mutex_post_signal)
CONFUTE_IGNORE(__tsan_mutex_pre_divert)
CONFUTE_IGNORE(__tsan_mutex_post_divert)
CONFUTE_IGNORE(AnnotateHappensBefore)
CONFUTE_IGNORE(AnnotateHappensAfter)
CONFUTE_IGNORE(AnnotateBenignRace)
CONFUTE_IGNORE(AnnotateBenignRaceSized)
CONFUTE_IGNORE(AnnotateIgnoreReadsBegin)
CONFUTE_IGNORE(AnnotateIgnoreReadsEnd)
CONFUTE_IGNORE(AnnotateIgnoreWritesBegin)
CONFUTE_IGNORE(AnnotateIgnoreWritesEnd)
CONFUTE_IGNORE(AnnotateRWLockCreate)
CONFUTE_IGNORE(AnnotateRWLockDestroy)
CONFUTE_IGNORE(AnnotateRWLockAcquired)
CONFUTE_IGNORE(AnnotateRWLockReleased)
CONFUTE_IGNORE(AnnotateThreadName)
int __tsan_mutex_pre_unlock(void*, unsigned) { return 0; }

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

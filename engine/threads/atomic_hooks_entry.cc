// The compiler calls these in place of each atomic operation of a THREADS program.

#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/threads/atomics.h"
#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

// Not every processor has atomic instructions for 16 bytes.
constinit bool is_wide_atomic_locked = false;

template <class T>
class NativeAtomic final : public AtomicMemory {
 public:
  explicit NativeAtomic(volatile T* atomic) : AtomicMemory(atomic, sizeof(T)), atomic_(atomic) {}

  AtomicValue Load() const override {
    if constexpr (sizeof(T) <= sizeof(uint64_t)) {
      return __atomic_load_n(atomic_, __ATOMIC_SEQ_CST);
    } else {
      return Locked([&] { return *atomic_; });
    }
  }

  bool Replace(AtomicValue old, AtomicValue value) const override {
    auto expected = static_cast<T>(old);
    const auto desired = static_cast<T>(value);
    if constexpr (sizeof(T) <= sizeof(uint64_t)) {
      return __atomic_compare_exchange_n(atomic_, &expected, desired, false, __ATOMIC_SEQ_CST,
                                         __ATOMIC_SEQ_CST);
    } else {
      return Locked([&] {
        if (*atomic_ != expected) return false;
        *atomic_ = desired;
        return true;
      });
    }
  }

 private:
  static auto Locked(auto action) {
    while (__atomic_test_and_set(&is_wide_atomic_locked, __ATOMIC_SEQ_CST)) {
    }
    const auto result = action();
    __atomic_clear(&is_wide_atomic_locked, __ATOMIC_SEQ_CST);
    return result;
  }

  volatile T* atomic_;
};

// The higher bits are hints, such as for lock elision.
std::memory_order OrderOf(int order) { return static_cast<std::memory_order>(order & 7); }

// `change` returns what to write in place of a T, or nothing.
template <class T, class Change>
AtomicResult Run(volatile T* atomic, const AtomicOperation& operation, Change change) {
  const bool is_scheduled = IsOrGetsScheduled();
  const Step step;
  const NativeAtomic<T> memory(atomic);
  const auto erased = [&](AtomicValue old) -> std::optional<AtomicValue> {
    return change(static_cast<T>(old));
  };
  if (is_scheduled) return RunAtomically(ThreadScheduler::Get(), memory, operation, erased);
  while (true) {
    const AtomicValue old = memory.Load();
    const std::optional<AtomicValue> value = erased(old);
    if (!value || memory.Replace(old, *value)) return {old, value.has_value()};
  }
}

template <class T>
AtomicResult CompareExchange(volatile T* atomic, T expected, T desired, int order,
                             int order_if_unchanged, bool is_weak, const void* place) {
  return Run(
      atomic,
      {Action::kCompareExchange, OrderOf(order), OrderOf(order_if_unchanged), is_weak, place},
      [&](T old) { return old == expected ? std::optional(desired) : std::nullopt; });
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define CONFUTE_RUN(T, kind, result)                                                            \
  static_cast<T>(Run(atomic,                                                                    \
                     {.action = Action::kind, .order = OrderOf(order), .place = CONFUTE_PLACE}, \
                     [&]([[maybe_unused]] T old) { return result; })                            \
                     .old)

#define CONFUTE_MODIFY(bits, T, name, kind, result)                        \
  T __tsan_atomic##bits##_##name(volatile T* atomic, T value, int order) { \
    return CONFUTE_RUN(T, kind, static_cast<T>(result));                   \
  }

#define CONFUTE_COMPARE_EXCHANGE(bits, T, strength, is_weak)                                      \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile T* atomic, T* expected,          \
                                                        T desired, int order, int if_unchanged) { \
    const auto [old, has_written] =                                                               \
        CompareExchange(atomic, *expected, desired, order, if_unchanged, is_weak, CONFUTE_PLACE); \
    if (!has_written) *expected = static_cast<T>(old);                                            \
    return has_written;                                                                           \
  }

#define CONFUTE_ATOMICS(bits, T)                                                              \
  T __tsan_atomic##bits##_load(volatile T* atomic, int order) {                               \
    return CONFUTE_RUN(T, kLoad, std::nullopt);                                               \
  }                                                                                           \
  void __tsan_atomic##bits##_store(volatile T* atomic, T value, int order) {                  \
    static_cast<void>(CONFUTE_RUN(T, kStore, value));                                         \
  }                                                                                           \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* atomic, T expected, T desired,     \
                                               int order, int if_unchanged) {                 \
    return static_cast<T>(                                                                    \
        CompareExchange(atomic, expected, desired, order, if_unchanged, false, CONFUTE_PLACE) \
            .old);                                                                            \
  }                                                                                           \
  CONFUTE_COMPARE_EXCHANGE(bits, T, strong, false)                                            \
  CONFUTE_COMPARE_EXCHANGE(bits, T, weak, true)                                               \
  CONFUTE_MODIFY(bits, T, exchange, kExchange, value)                                         \
  CONFUTE_MODIFY(bits, T, fetch_add, kUpdate, old + value)                                    \
  CONFUTE_MODIFY(bits, T, fetch_sub, kUpdate, old - value)                                    \
  CONFUTE_MODIFY(bits, T, fetch_and, kUpdate, (old & value))                                  \
  CONFUTE_MODIFY(bits, T, fetch_or, kUpdate, old | value)                                     \
  CONFUTE_MODIFY(bits, T, fetch_xor, kUpdate, old ^ value)                                    \
  CONFUTE_MODIFY(bits, T, fetch_nand, kUpdate, ~(old & value))

extern "C" {

CONFUTE_ATOMICS(8, uint8_t)
CONFUTE_ATOMICS(16, uint16_t)
CONFUTE_ATOMICS(32, uint32_t)
CONFUTE_ATOMICS(64, uint64_t)
#ifdef __SIZEOF_INT128__
CONFUTE_ATOMICS(128, __uint128_t)
#endif

// See cmake/threads_prefix.h.
int __confute_fails_spuriously() {
  const Step step;
  return step && FailsSpuriously(ThreadScheduler::Get());
}

void __tsan_atomic_thread_fence(int order) {
  if (const Step step{Action::kFence, nullptr, CONFUTE_PLACE}) {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.memory().Fence(scheduler.running().id(), OrderOf(order));
  }
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(int /*order*/) {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)

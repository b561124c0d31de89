// Owns the values that commands hand to later ones, for one run of a program.
#pragma once

#include <confute/internal/property.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

namespace confute::internal {

// No lock is needed, because a result is set only once: either by the thread that uses it, or
// before that thread starts.
class KeptResults {
 public:
  struct Slot {
    void* value = nullptr;
    void (*destroy)(void*) = nullptr;
    uint32_t type = 0;
    uint32_t serial = 0;
  };

  static KeptResults& Current() {
    if (current == nullptr) ReportMisuse("a result has a value only in a command's Run");
    return *current;
  }

  KeptResults() : outer_(std::exchange(current, this)) {}
  KeptResults(const KeptResults&) = delete;
  KeptResults& operator=(const KeptResults&) = delete;

  // Destroys the latest first, since it may depend on an earlier one.
  ~KeptResults() {
    if (kept_ > 0) {
      const auto end = std::partition(slots_.begin(), slots_.end(),
                                      [](const Slot& slot) { return slot.value != nullptr; });
      std::sort(slots_.begin(), end,
                [](const Slot& a, const Slot& b) { return a.serial > b.serial; });
      std::for_each(slots_.begin(), end, Release);
    }
    current = outer_;
  }

  const Slot& operator[](uint8_t id) const { return slots_[id]; }
  void Keep(uint8_t id, Slot slot) {
    slot.serial = kept_.fetch_add(1, std::memory_order_relaxed);
    Release(std::exchange(slots_[id], slot));
  }

 private:
  static void Release(const Slot& slot) {
    if (slot.value != nullptr) slot.destroy(slot.value);
  }

  static inline constinit KeptResults* current = nullptr;

  KeptResults* outer_;
  std::atomic<uint32_t> kept_ = 0;
  std::array<Slot, UINT8_MAX + 1> slots_;
};

}  // namespace confute::internal

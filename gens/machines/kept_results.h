// Owns the values that commands hand to later ones, for one run of a program.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace confute::internal {

// Threads need no lock: each id is set once, before any thread that may use it starts, or by it.
class KeptResults {
 public:
  KeptResults();
  KeptResults(const KeptResults&) = delete;
  KeptResults& operator=(const KeptResults&) = delete;
  // Destroys the latest first, since it may depend on an earlier one.
  ~KeptResults();

  struct Slot {
    void* value = nullptr;
    void (*destroy)(void*) = nullptr;
    uint32_t type = 0;
    uint32_t serial = 0;
  };
  const Slot& operator[](uint8_t id) const { return slots_[id]; }
  void Keep(uint8_t id, Slot slot);

 private:
  KeptResults* outer_;
  std::atomic<uint32_t> kept_ = 0;
  std::array<Slot, UINT8_MAX + 1> slots_;
};

}  // namespace confute::internal

// Owns the values that commands hand to later ones, for one run of a program.
#pragma once

#include <array>
#include <cstdint>

namespace confute::internal {

// Threads need no lock: each id is set once, before any thread that may use it starts, or by it.
class KeptResults {
 public:
  KeptResults();
  KeptResults(const KeptResults&) = delete;
  KeptResults& operator=(const KeptResults&) = delete;
  ~KeptResults();

  struct Slot {
    void* value = nullptr;
    void (*destroy)(void*) = nullptr;
    uint32_t type = 0;
  };
  Slot& operator[](uint8_t id) { return slots_[id]; }

 private:
  KeptResults* outer_;
  std::array<Slot, UINT8_MAX + 1> slots_;
};

}  // namespace confute::internal

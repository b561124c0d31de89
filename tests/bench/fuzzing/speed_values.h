// The values of the speed benchmark, and a body that does nothing with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace speed {

// Sizes are fixed, so that both harnesses make values of like size on every run.
inline constexpr size_t kOps = 32;
inline constexpr size_t kTextSize = 64;
inline constexpr size_t kRecords = 8;
inline constexpr size_t kNameSize = 8;

struct Op {
  int kind;
  int key;
};

struct Record {
  int32_t id;
  double weight;
  bool is_active;
  std::string name;
};

template <class T>
void Keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

}  // namespace speed

// Copies and comparisons of the short inputs that a fuzzer mostly runs. Calls of memcpy and memcmp
// go through the sanitizers' interceptors and libFuzzer's hooks, which cost more than the work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace confute::internal {

inline constexpr size_t kShortBytes = 64;

// The ranges must not overlap, unless they are identical.
inline void CopyBytes(char* to, const char* from, size_t size) {
  if (size > kShortBytes) {
    std::memmove(to, from, size);
  } else if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8) __builtin_memcpy(to + at, from + at, 8);
    __builtin_memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    __builtin_memcpy(to, from, 4);
    __builtin_memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

inline bool SameBytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() > 4 * kShortBytes) return a == b;
  uint64_t difference = 0;
  size_t at = 0;
  for (; at + 8 <= a.size(); at += 8) {
    uint64_t left = 0;
    uint64_t right = 0;
    __builtin_memcpy(&left, a.data() + at, 8);
    __builtin_memcpy(&right, b.data() + at, 8);
    difference |= left ^ right;
  }
  for (; at < a.size(); ++at) difference |= static_cast<uint8_t>(a.data()[at] ^ b.data()[at]);
  return difference == 0;
}

}  // namespace confute::internal

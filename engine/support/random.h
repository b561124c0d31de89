// A seeded generator and a hash that give the same results on every platform and in every process,
// which neither the standard distributions nor Abseil's do.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string_view>

namespace confute::internal {

// SplitMix64's finalizer.
constexpr uint64_t Mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

constexpr uint64_t Combine(uint64_t hash, uint64_t value) {
  return Mix(hash + kGoldenRatio) ^ value * kGoldenRatio;
}

inline uint64_t HashBytes(std::string_view bytes, uint64_t hash = 0) {
  hash = Combine(hash, bytes.size());
  size_t at = 0;
  for (; at + 8 <= bytes.size(); at += 8) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, 8);
    hash = (std::rotl(hash, 23) ^ word) * kGoldenRatio;
  }
  uint64_t tail = 0;
  for (; at < bytes.size(); ++at) tail = tail << 8 | static_cast<uint8_t>(bytes[at]);
  return Mix(Combine(hash, tail));
}

class Random {
 public:
  explicit Random(uint64_t seed) : state_(Mix(seed)) {}

  uint64_t Next() { return Mix(state_ += kGoldenRatio); }

  // In [0, count). `count` must be positive.
  uint64_t Below(uint64_t count) {
    return count <= UINT32_MAX ? ((Next() >> 32) * count) >> 32 : Next() % count;
  }
  // In [0, max].
  uint64_t UpTo(uint64_t max) { return max == UINT64_MAX ? Next() : Below(max + 1); }
  // In [0, max], with every bit length equally likely.
  uint64_t SmallUpTo(uint64_t max) {
    const uint64_t bits = UpTo(std::bit_width(max));
    return UpTo(bits == 64 ? max : std::min(max, (uint64_t{1} << bits) - 1));
  }
  bool OneIn(uint64_t count) { return Below(count) == 0; }
  // In [0, 1).
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  template <class Range>
  auto& Pick(Range& range) {
    return range[Below(std::size(range))];
  }

 private:
  uint64_t state_;
};

}  // namespace confute::internal

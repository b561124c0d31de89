// A permutation of any size that is named by one number, its key. Key 0 is the identity.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

#include "engine/support/random.h"

namespace confute::internal {

class KeyedPermutation {
 public:
  // Up to this size every permutation has a key: its place in lexicographic order.
  static constexpr uint32_t kMaxRanked = 20;

  static constexpr uint64_t LastKey(uint64_t size) {
    return size > kMaxRanked ? UINT64_MAX : Factorial(size) - 1;
  }

  // Returns the key of the permutation that has the order of these distinct values. There may be up
  // to kMaxRanked of them.
  static uint64_t KeyOf(std::span<const uint32_t> values) {
    uint64_t key = 0;
    for (; !values.empty(); values = values.subspan(1)) {
      key = key * values.size() + std::count_if(values.begin(), values.end(),
                                                [&](uint32_t later) { return later < values[0]; });
    }
    return key;
  }

  KeyedPermutation(uint32_t size, uint64_t key) : size_(size), is_identity_(key == 0) {
    if (size > kMaxRanked) {
      bits_ = static_cast<int>(std::bit_width(size - 1));
      for (uint64_t& round : rounds_) round = Mix(key += kGoldenRatio);
      return;
    }
    std::iota(table_.begin(), table_.end(), 0);
    for (uint32_t i = 0; i < size; ++i) {
      const uint64_t digit = key / Factorial(size - 1 - i) % (size - i);
      std::rotate(table_.data() + i, table_.data() + i + digit, table_.data() + i + digit + 1);
    }
  }

  // Larger sizes need no table. A bijection on as many bits is repeated until it lands in range,
  // which takes fewer than two steps on average.
  uint32_t operator()(uint32_t index) const {
    if (is_identity_) return index;
    if (size_ <= kMaxRanked) return table_[index];
    uint64_t x = index;
    do {
      for (const uint64_t round : rounds_) {
        x = (x * (round | 1) + (round >> 32)) & ((uint64_t{1} << bits_) - 1);
        x ^= x >> (bits_ / 2);
      }
    } while (x >= size_);
    return static_cast<uint32_t>(x);
  }

 private:
  static constexpr uint64_t Factorial(uint64_t n) {
    uint64_t product = 1;
    for (; n > 1; --n) product *= n;
    return product;
  }

  uint32_t size_;
  bool is_identity_;
  int bits_ = 0;
  std::array<uint64_t, 4> rounds_ = {};
  std::array<uint8_t, kMaxRanked> table_ = {};
};

}  // namespace confute::internal

// Splits a NaN into its sign, quiet bit and payload, and builds one from them.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>

#include "absl/numeric/int128.h"

namespace confute::internal {

struct Nan {
  bool is_negative = false;
  bool is_signalling = false;
  absl::uint128 payload = 0;  // The bits below the quiet bit.
};

template <class T>
inline constexpr int kPayloadBits = std::numeric_limits<T>::digits - 2;

template <class T>
Nan PartsOfNan(T value) {
  // Later bytes hold the exponent, or padding.
  absl::uint128 bits = 0;
  std::memcpy(static_cast<void*>(&bits), &value, kPayloadBits<T> / 8 + 1);
  const absl::uint128 quiet = absl::uint128(1) << kPayloadBits<T>;
  return {std::signbit(value), (bits & quiet) == 0, bits & (quiet - 1)};
}

// The payload must fit. Without one the NaN is quiet, since the other bit pattern is an infinity.
template <class T>
T MakeNan(const Nan& nan) {
  T value = std::copysign(std::numeric_limits<T>::quiet_NaN(), nan.is_negative ? T{-1} : T{1});
  absl::uint128 bits = 0;
  std::memcpy(static_cast<void*>(&bits), &value, kPayloadBits<T> / 8 + 1);
  bits |= nan.payload;
  if (nan.is_signalling && nan.payload != 0) bits ^= absl::uint128(1) << kPayloadBits<T>;
  std::memcpy(&value, &bits, kPayloadBits<T> / 8 + 1);
  return value;
}

}  // namespace confute::internal

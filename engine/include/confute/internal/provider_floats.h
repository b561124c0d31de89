// Computes a float with exactly the roundings of clang's FuzzedDataProvider. It is C++11.
//
// The harness compiles it too, since its flags decide whether the last two steps are fused.
#pragma once

#include <confute/internal/provider.h>

#include <cstdint>
#include <limits>
#include <type_traits>

#if defined(__clang__)
#define CONFUTE_INTERNAL_PROVIDER_MATH __attribute__((no_sanitize("coverage")))
#else
#define CONFUTE_INTERNAL_PROVIDER_MATH
#endif

namespace confute {  // NOLINT(modernize-concat-nested-namespaces)
namespace internal {

template <class T>
using FractionBits = typename std::conditional<sizeof(T) <= 4, uint32_t, uint64_t>::type;

// Whether hi - lo would overflow.
template <class T>
CONFUTE_INTERNAL_PROVIDER_MATH bool IsTakenInHalves(T lo, T hi) {
  constexpr T kLargest = std::numeric_limits<T>::max();
  return lo < 0 && hi > 0 && hi > lo + kLargest;
}

template <class T>
CONFUTE_INTERNAL_PROVIDER_MATH T FloatAt(ProviderFraction fraction, T lo, T hi) {
  constexpr T kWhole = static_cast<T>(std::numeric_limits<FractionBits<T>>::max());
  const T share = static_cast<T>(static_cast<FractionBits<T>>(fraction.bits)) / kWhole;
  const T width = IsTakenInHalves(lo, hi) ? static_cast<T>(hi / 2.0 - lo / 2.0) : hi - lo;
  const T start = fraction.is_in_upper_half ? lo + width : lo;
  const T value = start + width * share;
  // Before LLVM 24, rounding can pass the upper bound.
#if defined(__clang__) && __clang_major__ >= 24
  if (value > hi) return hi;
#endif
  return value;
}

}  // namespace internal
}  // namespace confute

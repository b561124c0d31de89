// Finds the values and names of an enum by reading __PRETTY_FUNCTION__ for each candidate value.
#pragma once

#include <confute/internal/attributes.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>

namespace confute::internal {

// Enumerators are looked for in this range, and at every single bit above it.
inline constexpr int64_t kLowestEnumerator = -128;
inline constexpr int kEnumeratorBits = 10;

struct Enumerator {
  std::string_view name;
  int64_t value;
};

// A view of enumerators, ordered from zero up and then from -1 down.
struct Enumerators {
  const Enumerator* first;
  size_t count;

  const Enumerator* begin() const { return first; }
  const Enumerator* end() const { return first + count; }
};

// The values to try: those in [lowest, lowest + run), then `bits` single bits.
struct EnumCandidates {
  int64_t lowest;
  size_t run;
  size_t bits;

  constexpr int64_t operator[](size_t index) const {
    if (index < run) return lowest + static_cast<int64_t>(index);
    return static_cast<int64_t>(uint64_t{1} << (kEnumeratorBits + index - run));
  }
};

// `signature` lists every candidate: by its name if it has one, and otherwise as a cast. The result
// is never freed.
const Enumerators& ReadEnumerators(const char* signature, EnumCandidates candidates);
// Returns the name of the one value in `signature`, or nothing if it is not an enumerator.
std::string_view NameOfOnlyValue(const char* signature);

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif

// An enum with no declared type holds only as many bits as its enumerators need.
template <class E, auto kValue>
concept EnumHolds = requires {
  typename std::integral_constant<E, static_cast<E>(kValue)>;
};

template <class E, int kBits = std::numeric_limits<std::underlying_type_t<E>>::digits>
constexpr int ValueBits() {
  if constexpr (kBits == 0) {
    return 0;
  } else if constexpr (EnumHolds<E, UINT64_MAX / (uint64_t{1} << (64 - kBits))>) {
    return kBits;
  } else {
    return ValueBits<E, kBits - 1>();
  }
}

template <class E>
inline constexpr EnumCandidates kEnumCandidates = [] {
  constexpr int kBits = ValueBits<E>();
  constexpr int64_t kEnd = int64_t{1} << (kBits < kEnumeratorBits ? kBits : kEnumeratorBits);
  constexpr int64_t kLowest = !std::is_signed_v<std::underlying_type_t<E>> ? 0
                              : -kEnd < kLowestEnumerator                  ? kLowestEnumerator
                                                                           : -kEnd;
  return EnumCandidates{kLowest, kEnd - kLowest,
                        kBits > kEnumeratorBits ? kBits - kEnumeratorBits : 0};
}();

template <auto... kValues>
constexpr const char* SignatureOfValues() {
  return __PRETTY_FUNCTION__;
}

template <class E, auto kValue>
constexpr const char* SignatureOfValue() {
  return SignatureOfValues<static_cast<E>(kValue)>();
}

template <class E, size_t... kIndices>
constexpr const char* SignatureOfCandidates(std::index_sequence<kIndices...> /*indices*/) {
  return SignatureOfValues<static_cast<E>(kEnumCandidates<E>[kIndices])...>();
}

#if defined(__clang__)
#pragma clang diagnostic pop
#endif

template <class E>
CONFUTE_INTERNAL_UNCOVERED const Enumerators& EnumeratorsOf() {
  constexpr EnumCandidates kCandidates = kEnumCandidates<E>;
  constexpr const char* kSignature =
      SignatureOfCandidates<E>(std::make_index_sequence<kCandidates.run + kCandidates.bits>());
  static const Enumerators& enumerators = ReadEnumerators(kSignature, kCandidates);
  return enumerators;
}

}  // namespace confute::internal

// The engine's functions that our FuzzedDataProvider calls. Adopted harnesses include this, so it
// is C++11.
//
// The work is done behind these calls, where its branches do not count as the harness's coverage.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute {  // NOLINT(modernize-concat-nested-namespaces)
namespace internal {

// The bytes that a provider has left. Its address identifies the provider.
struct ProviderCursor {
  const uint8_t* data;
  size_t size;
};

enum class ProviderMethod : uint8_t {
  kBool,
  kIntegral,
  kIntegralInRange,
  kEnum,
  kPickValueInArray,
  kProbability,
  kFloatingPoint,
  kFloatingPointInRange,
  kBytes,
  kBytesWithTerminator,
  kBytesAsString,
  kData,
  kRemainingBytes,
  kRemainingBytesAsString,
  kRandomLengthString,
};

struct CallSite {
  const char* file;
  int line;

  // As a default argument, this gives the place of the call that left the argument out.
  __attribute__((always_inline)) static CallSite Here(const char* file = __builtin_FILE(),
                                                      int line = __builtin_LINE()) {
    return {file, line};
  }
};

struct ProviderText {
  const char* data;
  size_t size;
};

// A point in a range of floats, at the fraction `bits` / (the greatest FractionBits) of the way
// along.
struct ProviderFraction {
  uint64_t bits;
  bool is_in_upper_half;  // Only for a range so wide that it is taken in halves.
};

// An item of PickValueInArray, for a report. The fields that `form` does not name are unused.
struct PickedItem {
  enum Form : uint8_t { kUnprintable, kSigned, kUnsigned, kFloat, kCString, kText };

  Form form;
  uint64_t whole;
  double number;
  ProviderText text;
};
using ItemReader = PickedItem (*)(const void* items, size_t index);

void OpenProvider(ProviderCursor& cursor);
size_t BytesLeft(ProviderCursor& cursor);

// Bounds are widened to 64 bits, as their type does it. Those in the wrong order abort.
uint64_t TakeInteger(ProviderCursor& cursor, CallSite site, ProviderMethod method, uint64_t lo,
                     uint64_t hi, bool is_signed);
size_t TakeIndex(ProviderCursor& cursor, CallSite site, const void* items, size_t count,
                 ItemReader read_item);
ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              float lo, float hi);
ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              double lo, double hi);
ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              long double lo, long double hi);

// These results must be copied before the next call.
ProviderText TakeBytes(ProviderCursor& cursor, CallSite site, ProviderMethod method, size_t count);
// Every backslash in this one is doubled. Unescape undoes that in place, and returns the new size.
ProviderText TakeEscaped(ProviderCursor& cursor, CallSite site, size_t max_size);
size_t Unescape(char* text, size_t size);

}  // namespace internal
}  // namespace confute

// Generators of integers. Bounds are inclusive.
#pragma once

#include <confute/internal/conversion.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

[[noreturn]] void ReportPrintedBounds(std::string_view generator, std::string_view lo,
                                      std::string_view hi, std::string_view problem);

template <class Lo, class Hi>
[[noreturn]] CONFUTE_INTERNAL_UNCOVERED void ReportBadBounds(std::string_view generator, Lo lo,
                                                             Hi hi, std::string_view problem) {
  ReportPrintedBounds(generator, PrintedText(lo), PrintedText(hi), problem);
}

#if defined(__SIZEOF_INT128__)
// The bounds and the value are in two's complement.
Uint128 DrawWideInteger(Chooser& chooser, Tag tag, Uint128 lo, Uint128 hi, bool has_negatives);
bool InvertWideInteger(Uint128 value, Uint128 hi, bool has_negatives, ChoiceList& out);
#endif

template <class T>
class IntegerGenerator : public NodeGenerator<IntegerGenerator<T>, T> {
 public:
  static constexpr bool kPassByValue = true;

  CONFUTE_INTERNAL_ALWAYS_INLINE constexpr IntegerGenerator(T lo = std::numeric_limits<T>::min(),
                                                            T hi = std::numeric_limits<T>::max())
      : lo_(lo), hi_(hi) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    if constexpr (WideInteger<T>) {
      return static_cast<T>(DrawWideInteger(ChooserOf(source), tag, lo_, hi_, lo_ < T{}));
    } else {
      if constexpr (std::is_signed_v<T>) {
        if (lo_ < 0) return static_cast<T>(ChooserOf(source).Signed(tag, lo_, hi_));
      }
      return static_cast<T>(
          ChooserOf(source).Unsigned(tag, static_cast<uint64_t>(lo_), static_cast<uint64_t>(hi_)));
    }
  }

  bool Invert(T value, ChoiceList& out) const {
    if (value < lo_ || value > hi_) return RefuseOutOfRange(value, lo_, hi_, out);
    if constexpr (WideInteger<T>) {
      return InvertWideInteger(value, hi_, lo_ < T{}, out);
    } else {
      return out.Integer(static_cast<uint64_t>(value));
    }
  }

 private:
  T lo_;
  T hi_;
};

template <class T, class Lo, class Hi>
CONFUTE_INTERNAL_UNCOVERED void CheckIntegerBounds(std::string_view generator, Lo lo, Hi hi) {
  if (!Fits<T>(+lo) || !Fits<T>(+hi))
    ReportBadBounds(generator, +lo, +hi, "a bound does not fit the type of the values");
  if (static_cast<T>(lo) > static_cast<T>(hi))
    ReportBadBounds(generator, +lo, +hi, "the range is empty");
}

// Any char, stored as a byte whether or not the platform's char is signed.
struct CharGenerator : NodeGenerator<CharGenerator, char> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static char DrawNode(Source& source, Tag tag) {
    static constexpr IntegerRange kRange = {.hi = UINT8_MAX, .is_character = true};
    return static_cast<char>(ChooserOf(source).Integer(tag, kRange));
  }
  static bool Invert(char value, ChoiceList& out) {
    return out.Integer(static_cast<uint8_t>(value));
  }
};

// The type that was asked for, or else that of the bounds.
template <class T, class Lo, class Hi>
using BoundType = std::conditional_t<std::is_void_v<T>, std::common_type_t<Lo, Hi>, T>;

}  // namespace internal

namespace gen {

// Integers in [lo, hi], of the bounds' type or of T. Shrinks towards 0, or the bound nearest to it.
template <class T = void, class Lo, class Hi>
CONFUTE_INTERNAL_ALWAYS_INLINE inline auto Integers(Lo lo, Hi hi) {
  using Value = internal::BoundType<T, Lo, Hi>;
  static_assert(internal::Integer<Value>,
                "gen::Integers needs integer bounds; use gen::Floats for other numbers.");
  // Valid literal bounds are checked at compile time, and the call below is optimized away.
  if (!__builtin_constant_p(lo) || !__builtin_constant_p(hi) || !internal::Fits<Value>(+lo) ||
      !internal::Fits<Value>(+hi) || static_cast<Value>(lo) > static_cast<Value>(hi)) {
    internal::CheckIntegerBounds<Value>("Integers", lo, hi);
  }
  return internal::IntegerGenerator<Value>(static_cast<Value>(lo), static_cast<Value>(hi));
}

}  // namespace gen
}  // namespace confute

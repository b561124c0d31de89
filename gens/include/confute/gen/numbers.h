// Generators of numbers. Bounds are inclusive.
#pragma once

#include <confute/source.h>

#include <limits>
#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

[[noreturn]] void ReportBadBounds(std::string_view generator, std::string_view lo,
                                  std::string_view hi, std::string_view problem);

template <class Lo, class Hi>
[[noreturn]] CONFUTE_INTERNAL_UNCOVERED void BadBounds(std::string_view generator, Lo lo, Hi hi,
                                                       std::string_view problem) {
  Printer low;
  Printer high;
  Print(lo, low);
  Print(hi, high);
  ReportBadBounds(generator, low.text(), high.text(), problem);
}

// Whether the integer has the same value as a T.
template <class T, class From>
CONFUTE_INTERNAL_UNCOVERED_INLINE constexpr bool Fits(From value) {
  const auto converted = static_cast<T>(value);
  return static_cast<From>(converted) == value && (converted < T{}) == (value < From{});
}

// Whether a finite number became infinite in a narrower type.
template <class From, class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE bool Overflowed(From value, T converted) {
  return __builtin_isinf(converted) && !__builtin_isinf(static_cast<long double>(value));
}

template <class T>
class IntegerGenerator : public NodeGenerator<IntegerGenerator<T>, T> {
 public:
  static constexpr bool kIsBounds = true;

  CONFUTE_INTERNAL_DISSOLVED constexpr IntegerGenerator(T lo, T hi) : lo_(lo), hi_(hi) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    if constexpr (std::is_signed_v<T>) {
      if (lo_ < 0) return static_cast<T>(ChooserOf(source).Signed(tag, lo_, hi_));
    }
    return static_cast<T>(
        ChooserOf(source).Unsigned(tag, static_cast<uint64_t>(lo_), static_cast<uint64_t>(hi_)));
  }

 private:
  T lo_;
  T hi_;
};

template <class T, class Lo, class Hi>
CONFUTE_INTERNAL_UNCOVERED void CheckIntegerBounds(Lo lo, Hi hi) {
  if (!Fits<T>(+lo) || !Fits<T>(+hi))
    BadBounds("Integers", +lo, +hi, "a bound does not fit the type of the values");
  if (static_cast<T>(lo) > static_cast<T>(hi))
    BadBounds("Integers", +lo, +hi, "the range is empty");
}

// Any char, stored as a byte whether or not the platform's char is signed.
struct CharGenerator : NodeGenerator<CharGenerator, char> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static char DrawNode(Source& source, Tag tag) {
    static constexpr IntegerRange kRange = {.hi = UINT8_MAX, .is_character = true};
    return static_cast<char>(ChooserOf(source).Integer(tag, kRange));
  }
};

long double DrawLongDouble(Chooser& chooser, Tag tag, long double lo, long double hi,
                           bool allow_nan);

template <class T>
class FloatGenerator : public NodeGenerator<FloatGenerator<T>, T> {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE constexpr FloatGenerator(T lo, T hi, bool allow_nan)
      : lo_(lo), hi_(hi), allow_nan_(allow_nan) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    if constexpr (std::is_same_v<T, long double>) {
      return DrawLongDouble(ChooserOf(source), tag, lo_, hi_, allow_nan_);
    } else {
      const FloatRange range = {
          .lo = lo_, .hi = hi_, .is_single = std::is_same_v<T, float>, .allow_nan = allow_nan_};
      return static_cast<T>(ChooserOf(source).Float(tag, range));
    }
  }

 private:
  T lo_;
  T hi_;
  bool allow_nan_;
};

// The type that was asked for, or else that of the bounds.
template <class T, class Lo, class Hi>
using BoundType = std::conditional_t<std::is_void_v<T>, std::common_type_t<Lo, Hi>, T>;

}  // namespace internal

namespace gen {

// Integers in [lo, hi], of the bounds' type or of T. Shrinks towards 0, or the bound nearest to it.
template <class T = void, class Lo, class Hi>
CONFUTE_INTERNAL_DISSOLVED inline auto Integers(Lo lo, Hi hi) {
  using Value = internal::BoundType<T, Lo, Hi>;
  static_assert(std::is_integral_v<Value>,
                "gen::Integers needs integer bounds; use gen::Floats for other numbers.");
  static_assert(sizeof(Value) <= sizeof(uint64_t), "gen::Integers makes at most 64 bits.");
  // Literal bounds, the usual kind, are checked by the optimizer.
  if (!__builtin_constant_p(lo) || !__builtin_constant_p(hi) || !internal::Fits<Value>(+lo) ||
      !internal::Fits<Value>(+hi) || static_cast<Value>(lo) > static_cast<Value>(hi)) {
    internal::CheckIntegerBounds<Value>(lo, hi);
  }
  return internal::IntegerGenerator<Value>(static_cast<Value>(lo), static_cast<Value>(hi));
}

// Floating-point numbers in [lo, hi], never NaN. Shrinks towards small whole numbers, and failing
// that towards halves, quarters and so on.
template <class T = void, class Lo, class Hi>
CONFUTE_INTERNAL_UNCOVERED auto Floats(Lo lo, Hi hi) {
  using Bound = internal::BoundType<T, Lo, Hi>;
  using Value = std::conditional_t<std::is_void_v<T> && std::is_integral_v<Bound>, double, Bound>;
  static_assert(std::is_floating_point_v<Value>,
                "gen::Floats makes float, double or long double; use gen::Integers for integers.");
  auto low = static_cast<Value>(lo);
  auto high = static_cast<Value>(hi);
  if constexpr (sizeof(Value) < sizeof(lo + hi)) {
    if (internal::Overflowed(lo, low) || internal::Overflowed(hi, high)) {
      internal::BadBounds("Floats", lo, hi, "a bound does not fit the type of the values");
    }
  }
  if (!(low <= high)) internal::BadBounds("Floats", low, high, "the range is empty");
  // The engine orders -0.0 below 0.0, which would make [0.0, -0.0] empty.
  if (low == high && __builtin_signbit(high)) high = low;
  return internal::FloatGenerator<Value>(low, high, /*allow_nan=*/false);
}

}  // namespace gen
}  // namespace confute

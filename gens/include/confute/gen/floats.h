// Generators of floating-point numbers. They shrink towards small whole numbers, and failing that
// towards halves, quarters and so on.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <limits>
#include <type_traits>

namespace confute {
namespace gen {

struct FloatOptions {
  bool exclude_min = false;
  bool exclude_max = false;
  bool allow_nan = false;
  bool allow_infinity = true;  // Matters only if a bound is infinite.
  bool allow_subnormal = true;
};

}  // namespace gen

namespace internal {

// The bounds are inclusive: Between has already moved them past any excluded value.
template <class T>
struct FloatGenerator : NodeGenerator<FloatGenerator<T>, T> {
  // Reports misuse if no value is possible.
  static FloatGenerator Between(long double lo, long double hi, gen::FloatOptions options);

  T DrawNode(Source& source, Tag tag) const;
  bool Invert(T value, ChoiceList& out) const;

  T lo = -std::numeric_limits<T>::infinity();
  T hi = std::numeric_limits<T>::infinity();
  bool allow_nan = true;
  bool allow_subnormal = true;
};

extern template struct FloatGenerator<float>;
extern template struct FloatGenerator<double>;
extern template struct FloatGenerator<long double>;

}  // namespace internal

namespace gen {

// Numbers in [lo, hi], of the bounds' type or of T.
template <class T = void, class Lo, class Hi>
CONFUTE_INTERNAL_UNCOVERED auto Floats(Lo lo, Hi hi, const FloatOptions& options = {}) {
  using Bound = std::conditional_t<std::is_void_v<T>, std::common_type_t<Lo, Hi>, T>;
  using Value = std::conditional_t<std::is_void_v<T> && std::is_integral_v<Bound>, double, Bound>;
  static_assert(std::is_floating_point_v<Value>,
                "gen::Floats makes float, double or long double; use gen::Integers for integers.");
  return internal::FloatGenerator<Value>::Between(lo, hi, options);
}

// Numbers of any size.
template <class T = double>
auto Floats(const FloatOptions& options = {}) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return Floats<T>(-kInfinity, kInfinity, options);
}

}  // namespace gen
}  // namespace confute

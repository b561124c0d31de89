// Generators of numbers other than zero. They shrink towards 1, or the bound nearest to it.
#pragma once

#include <confute/gen/floats.h>
#include <confute/gen/integers.h>
#include <confute/source.h>

#include <limits>
#include <type_traits>

namespace confute {
namespace internal {

// Draws a sign, then a number of that sign. If the range has only one sign, `above` and `below` are
// the same and no sign is drawn.
template <class G>
class NonZeroGenerator : public NodeGenerator<NonZeroGenerator<G>, ValueOf<G>> {
 public:
  NonZeroGenerator(G above, G below, bool has_both)
      : above_(above), below_(below), has_both_(has_both) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE ValueOf<G> DrawNode(Source& source, Tag tag) const {
    if (!has_both_) return above_.DrawNode(source, tag);
    const bool is_below = ChooserOf(source).OpenAlternative(tag, 2, /*site=*/0) == 1;
    const SpanCloser closer(ChooserOf(source));
    return source.Draw(is_below ? below_ : above_);
  }

  bool Invert(ValueOf<G> value, ChoiceList& out) const {
    const bool is_below = value < ValueOf<G>{};
    if (has_both_) out.Integer(is_below ? 1 : 0);
    return (is_below ? below_ : above_).Invert(value, out);
  }

 private:
  G above_;
  G below_;
  bool has_both_;
};

}  // namespace internal

namespace gen {

// Integers or floats in [lo, hi], of the bounds' type or of T.
template <class T = void, class Lo, class Hi>
CONFUTE_INTERNAL_UNCOVERED auto NonZero(Lo lo, Hi hi) {
  using Value = internal::BoundType<T, Lo, Hi>;
  const auto between = [](auto low, auto high) {
    if constexpr (std::is_floating_point_v<Value>) {
      return Floats<Value>(low, high, {.exclude_min = low == 0, .exclude_max = high == 0});
    } else {
      return Integers<Value>(low == 0 ? 1 : low, high == 0 ? static_cast<Value>(-1) : high);
    }
  };
  if constexpr (internal::Integer<Value>) internal::CheckIntegerBounds<Value>("NonZero", lo, hi);
  if (lo == 0 && hi == 0) internal::ReportBadBounds("NonZero", lo, hi, "the range holds only zero");
  const auto low = static_cast<Value>(lo);
  const auto high = static_cast<Value>(hi);
  const bool has_both = low < Value{} && high > Value{};
  return internal::NonZeroGenerator(between(has_both ? Value{} : low, high),
                                    between(low, has_both ? Value{} : high), has_both);
}

// Any finite T but zero.
template <class T>
auto NonZero() {
  return NonZero<T>(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
}

}  // namespace gen
}  // namespace confute

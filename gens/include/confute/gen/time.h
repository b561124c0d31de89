// Generators of std::chrono's types. They shrink towards zero, or the epoch, or the nearest bound.
// This header does not include <chrono>, which is slow to compile.
#pragma once

#include <confute/gen/floats.h>
#include <confute/gen/integers.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

template <class T>
constexpr auto Unwrap(const T& value) {
  if constexpr (TimePointLike<T>) {
    return value.time_since_epoch();
  } else if constexpr (DurationLike<T>) {
    return value.count();
  } else {
    return static_cast<std::underlying_type_t<T>>(value);
  }
}

// Makes a duration from its count, a time point from its duration, or a std::byte from its number.
// It adds no span, because the value is just the inner one.
template <class T, class G>
class WrappingGenerator : public NodeGenerator<WrappingGenerator<T, G>, T> {
 public:
  constexpr explicit WrappingGenerator(G inner) : inner_(std::move(inner)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return T(inner_.DrawNode(source, tag));
  }
  bool Invert(const T& value, ChoiceList& out) const { return inner_.Invert(Unwrap(value), out); }

 private:
  G inner_;
};

}  // namespace internal

namespace gen {

// Durations in [lo, hi], of T or else in the finer unit of the two.
template <class T = void, class Lo, class Hi>
auto Durations(Lo lo, Hi hi) {
  static_assert(internal::DurationLike<Lo> && internal::DurationLike<Hi>,
                "gen::Durations needs bounds with a unit, such as 0s and 5min.");
  using Value = internal::BoundType<T, Lo, Hi>;
  static_assert(std::is_convertible_v<Lo, Value> && std::is_convertible_v<Hi, Value>,
                "The bounds of gen::Durations must not be finer than its unit.");
  using Count = typename Value::rep;
  if (hi < lo) internal::ReportBadBounds("Durations", lo, hi, "the range is empty");
  if constexpr (std::is_floating_point_v<Count>) {
    return internal::WrappingGenerator<Value, internal::FloatGenerator<Count>>(
        Floats(Value(lo).count(), Value(hi).count()));
  } else {
    return internal::WrappingGenerator<Value, internal::IntegerGenerator<Count>>(
        Integers(Value(lo).count(), Value(hi).count()));
  }
}

// Time points in [lo, hi], of T or else in the finer unit of the two.
template <class T = void, class Lo, class Hi>
auto TimePoints(Lo lo, Hi hi) {
  static_assert(internal::TimePointLike<Lo> && internal::TimePointLike<Hi>,
                "gen::TimePoints needs two std::chrono::time_point bounds.");
  using Value = internal::BoundType<T, Lo, Hi>;
  if (hi < lo) internal::ReportBadBounds("TimePoints", lo, hi, "the range is empty");
  const auto since_epoch =
      Durations<typename Value::duration>(lo.time_since_epoch(), hi.time_since_epoch());
  return internal::WrappingGenerator<Value, std::remove_const_t<decltype(since_epoch)>>(
      since_epoch);
}

}  // namespace gen
}  // namespace confute

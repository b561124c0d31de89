#include <confute/gen/floats.h>
#include <confute/gen/integers.h>
#include <confute/internal/float_bits.h>

#include <algorithm>
#include <cmath>

#include "engine/choice/nans.h"

namespace confute::internal {
namespace {

constexpr int kMaxExtraExponent = 16384;
constexpr int kDoubleDigits = std::numeric_limits<double>::digits;
// The lowest bits of a NaN's payload, for which a double has no room.
constexpr uint64_t kLowPayloadMask =
    (uint64_t{1} << (kPayloadBits<long double> - kPayloadBits<double>)) - 1;

double NearestDouble(long double bound) {
  constexpr long double kMax = std::numeric_limits<double>::max();
  return static_cast<double>(std::isinf(bound) ? bound : std::clamp(bound, -kMax, kMax));
}

template <class T>
bool IsSubnormalValue(T value) {
  return std::fpclassify(value) == FP_SUBNORMAL;
}

// The first value from `bound` towards `inward`, an infinity, that the options allow.
template <class T>
T FirstAllowedValue(T bound, T inward, bool is_excluded, const gen::FloatOptions& options) {
  if (is_excluded || (bound == -inward && !options.allow_infinity)) {
    bound = std::nextafter(bound, inward);
  }
  if (options.allow_subnormal || !IsSubnormalValue(bound)) return bound;
  const bool leaves_zero = std::signbit(bound) == std::signbit(inward);
  return std::copysign(leaves_zero ? std::numeric_limits<T>::min() : T{0}, bound);
}

// Adds the low bits of a payload. The caller leaves a NaN with no payload as it is, because stored
// inputs rely on that. A negative exponent clears the high bits instead, so that payloads with only
// low bits can be made too.
long double ExtendPayload(long double value, uint64_t digits, int exponent) {
  Nan nan = PartsOfNan(value);
  nan.payload = (exponent < 0 ? 0 : nan.payload) | (digits & kLowPayloadMask);
  return MakeNan<long double>(nan);
}

bool InvertNan(long double value, ChoiceList& out) {
  Nan nan = PartsOfNan(value);
  const uint64_t low = absl::Uint128Low64(nan.payload) & kLowPayloadMask;
  if (low == 0) return out.Float(AsDouble(value)) && out.Integer(0);
  const bool has_only_low = nan.payload == low;
  if (has_only_low) nan.payload = kLowPayloadMask + 1;
  return out.Float(AsDouble(MakeNan<long double>(nan))) && out.Integer(1) && out.Integer(low) &&
         out.Integer(has_only_low ? UINT64_MAX : 0);
}

// Draws a double, and optionally the digits and the exponent that a double lacks. The choices are
// the same on every platform, however wide its long double.
long double DrawLongDouble(Chooser& chooser, Tag tag, const FloatGenerator<long double>& range) {
  chooser.OpenGroup(tag);
  const SpanCloser whole(chooser);
  long double value = AsLongDouble(chooser.Float({}, {.lo = NearestDouble(range.lo),
                                                      .hi = NearestDouble(range.hi),
                                                      .allow_nan = range.allow_nan}));
  // Extensions get a low weight, since many of them are rounded away or overflow.
  static constexpr uint32_t kWeights[] = {7, 1};
  static const WeightsId weights = RegisterWeights(kWeights, std::size(kWeights));
  const bool is_extended = chooser.OpenAlternative({}, 2, /*site=*/0, weights) == 1;
  const SpanCloser extension(chooser);
  if (is_extended) {
    const bool can_extend = std::isfinite(value) && value != 0;
    const bool has_payload = std::isnan(value) && PartsOfNan(value).payload != 0;
    if (!can_extend && !has_payload) chooser.NoteWastedChoice();
    const uint64_t digits = chooser.Unsigned({}, 0, UINT64_MAX);
    const auto exponent =
        static_cast<int>(chooser.Signed({}, -kMaxExtraExponent, kMaxExtraExponent));
    if (has_payload) return ExtendPayload(value, digits, exponent);
    if (can_extend) {
      const int last_place = std::ilogb(value) - (kDoubleDigits - 1);
      value += std::copysign(std::ldexp(static_cast<long double>(digits), last_place - 64), value);
      const long double scaled = std::ldexp(value, exponent);
      const bool is_allowed = range.allow_subnormal || !IsSubnormalValue(scaled);
      if (is_allowed && range.lo <= scaled && scaled <= range.hi) value = scaled;
    }
  }
  return std::isnan(value) ? value : std::clamp(value, range.lo, range.hi);
}

bool InvertLongDouble(long double value, ChoiceList& out) {
  if (std::isnan(value)) return InvertNan(value, out);
  if (NearestDouble(value) == value) return out.Float(AsDouble(value)) && out.Integer(0);
  using Limits = std::numeric_limits<double>;
  const int exponent = std::ilogb(value);
  const int near = std::clamp(exponent, Limits::min_exponent - 1, Limits::max_exponent - 1);
  const long double whole = std::ldexp(value, kDoubleDigits - 1 - exponent);
  const long double head = std::trunc(whole);
  return out.Float(static_cast<double>(std::ldexp(head, near - (kDoubleDigits - 1)))) &&
         out.Integer(1) &&
         out.Integer(static_cast<uint64_t>(std::ldexp(std::fabs(whole - head), 64))) &&
         out.Integer(static_cast<uint64_t>(exponent - near));
}

}  // namespace

template <class T>
FloatGenerator<T> FloatGenerator<T>::Between(long double lo, long double hi,
                                             gen::FloatOptions options) {
  constexpr T kInfinity = std::numeric_limits<T>::infinity();
  for (const long double bound : {lo, hi}) {
    if (std::isfinite(bound) && std::fabs(bound) > std::numeric_limits<T>::max()) {
      ReportBadBounds("Floats", lo, hi, "a bound does not fit the type of the values");
    }
  }
  const T low = FirstAllowedValue(static_cast<T>(lo), kInfinity, options.exclude_min, options);
  const T high = FirstAllowedValue(static_cast<T>(hi), -kInfinity, options.exclude_max, options);
  if (!(low <= high)) {
    ReportBadBounds("Floats", static_cast<T>(lo), static_cast<T>(hi), "the range is empty");
  }
  // The engine orders -0.0 below 0.0, which would make [0.0, -0.0] empty.
  return {{},
          low,
          low == high && std::signbit(high) ? low : high,
          options.allow_nan,
          options.allow_subnormal};
}

template <class T>
T FloatGenerator<T>::DrawNode(Source& source, Tag tag) const {
  if constexpr (std::is_same_v<T, long double>) {
    return DrawLongDouble(ChooserOf(source), tag, *this);
  } else {
    return FromDouble<T>(ChooserOf(source).Float(
        tag, {lo, hi, std::is_same_v<T, float>, allow_nan, allow_subnormal}));
  }
}

template <class T>
bool FloatGenerator<T>::Invert(T value, ChoiceList& out) const {
  if (std::isnan(value) ? !allow_nan : value < lo || value > hi) {
    return RefuseOutOfRange(value, lo, hi, out);
  }
  if (!allow_subnormal && IsSubnormalValue(value)) return RefuseValue(value, "is subnormal", out);
  return std::is_same_v<T, long double> ? InvertLongDouble(value, out) : out.Float(AsDouble(value));
}

template struct FloatGenerator<float>;
template struct FloatGenerator<double>;
template struct FloatGenerator<long double>;

}  // namespace confute::internal

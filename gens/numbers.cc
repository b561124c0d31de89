#include <confute/gen/numbers.h>

#include <algorithm>
#include <cmath>

namespace confute::internal {

void ReportBadBounds(std::string_view generator, std::string_view lo, std::string_view hi,
                     std::string_view problem) {
  std::string message = "gen::";
  for (const std::string_view part : {generator, {"("}, lo, {", "}, hi, {"): "}, problem}) {
    message += part;
  }
  ReportMisuse(message);
}

// A double, and optionally the digits and the exponent that a double lacks. The choices are the
// same on every platform, however wide its long double.
long double DrawLongDouble(Chooser& chooser, Tag tag, long double lo, long double hi,
                           bool allow_nan) {
  constexpr int kExponentReach = 16384;
  const auto nearest_double = [](long double bound) {
    constexpr long double kMax = std::numeric_limits<double>::max();
    return static_cast<double>(std::isinf(bound) ? bound : std::clamp(bound, -kMax, kMax));
  };
  chooser.OpenGroup(tag);
  const SpanCloser whole(chooser);
  long double value = chooser.Float(
      {}, {.lo = nearest_double(lo), .hi = nearest_double(hi), .allow_nan = allow_nan});
  const bool is_extended = chooser.OpenAlternative({}, 2, /*site=*/0) == 1;
  const SpanCloser extension(chooser);
  if (is_extended) {
    const uint64_t digits = chooser.Integer({}, {.hi = UINT64_MAX});
    const auto exponent =
        static_cast<int>(chooser.Integer({}, {.lo = static_cast<uint64_t>(-kExponentReach),
                                              .hi = kExponentReach,
                                              .has_negatives = true}));
    if (std::isfinite(value) && value != 0) {
      const int last_place = std::ilogb(value) - (std::numeric_limits<double>::digits - 1);
      value += std::copysign(std::ldexp(static_cast<long double>(digits), last_place - 64), value);
      const long double scaled = std::ldexp(value, exponent);
      if (lo <= scaled && scaled <= hi) value = scaled;
    }
  }
  return std::isnan(value) ? value : std::clamp(value, lo, hi);
}

}  // namespace confute::internal

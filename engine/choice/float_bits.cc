#include <confute/internal/float_bits.h>

#include "engine/choice/nans.h"

namespace confute::internal {
namespace {

template <class To, class From>
To ConvertFloat(From value) {
  if (!std::isnan(value)) [[likely]]
    return static_cast<To>(value);
  constexpr int kShift = kPayloadBits<To> - kPayloadBits<From>;
  Nan nan = PartsOfNan(value);
  nan.payload = kShift >= 0 ? nan.payload << std::abs(kShift) : nan.payload >> std::abs(kShift);
  return MakeNan<To>(nan);
}

}  // namespace

double AsDouble(float value) { return ConvertFloat<double>(value); }
double AsDouble(long double value) { return ConvertFloat<double>(value); }
float AsFloat(double value) { return ConvertFloat<float>(value); }
long double AsLongDouble(double value) { return ConvertFloat<long double>(value); }

}  // namespace confute::internal

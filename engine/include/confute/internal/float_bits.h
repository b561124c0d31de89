// Converts between float types without changing a NaN, whereas a cast makes a signalling NaN quiet.
// Narrowing drops the low bits of a payload that do not fit.
//
// The engine passes floats of either width as doubles, with the payload in the highest bits.
#pragma once

#include <type_traits>

namespace confute::internal {

double AsDouble(float value);
inline double AsDouble(double value) { return value; }
double AsDouble(long double value);

float AsFloat(double value);
long double AsLongDouble(double value);

template <class T>
T FromDouble(double value) {
  if constexpr (std::is_same_v<T, float>) {
    return AsFloat(value);
  } else if constexpr (std::is_same_v<T, long double>) {
    return AsLongDouble(value);
  } else {
    return static_cast<T>(value);
  }
}

}  // namespace confute::internal

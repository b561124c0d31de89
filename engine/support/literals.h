// Writes strings and floats as C++ literals.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

enum class Escapes {
  kCpp,        // Octal where C++ would read the next character as one more hexadecimal digit.
  kTwoDigits,  // Always \xHH, for readers that take exactly two digits.
};

std::string QuoteBytes(std::string_view bytes, Escapes escapes = Escapes::kCpp);

// The shortest text that reads back as the same float, double or long double.
template <class T>
std::string SpellFloat(T value);

}  // namespace confute::internal

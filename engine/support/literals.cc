#include "engine/support/literals.h"

#include <cmath>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "engine/support/format.h"

namespace confute::internal {

std::string QuoteBytes(std::string_view bytes, Escapes escapes) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  std::string text = "\"";
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    if (const size_t at = kSpecial.find(bytes[i]); at != std::string_view::npos) {
      (text += '\\') += kLetters[at];
    } else if (absl::ascii_isprint(byte)) {
      text += bytes[i];
    } else if (escapes == Escapes::kCpp && i + 1 < bytes.size() &&
               absl::ascii_isxdigit(static_cast<uint8_t>(bytes[i + 1]))) {
      text += Format("\\{:03o}", byte);
    } else {
      text += Format("\\x{:02x}", byte);
    }
  }
  return text + '"';
}

template <class T>
std::string SpellFloat(T value) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  const std::string text = Format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}
template std::string SpellFloat(float value);
template std::string SpellFloat(double value);
template std::string SpellFloat(long double value);

}  // namespace confute::internal

#include "gens/text/utf8.h"

#include <bit>
#include <cstdint>

#include "engine/support/format.h"

namespace confute::internal {

void AppendUtf8(char32_t code, std::string& out) {
  constexpr uint8_t kLeadMarks[] = {0x00, 0xC0, 0xE0, 0xF0};
  size_t following = Utf8Size(code) - 1;
  out += static_cast<char>(kLeadMarks[following] | code >> (6 * following));
  while (following-- > 0) out += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
}

std::optional<char32_t> FirstCodePoint(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead <= kLastAscii) return lead;
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return std::nullopt;
  char32_t code = lead & (0x7F >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3F);
  }
  if (!IsScalarValue(code) || Utf8Size(code) != size) return std::nullopt;
  return code;
}

std::string CodePointName(char32_t code) { return Format("U+{:04X}", uint32_t{code}); }

}  // namespace confute::internal

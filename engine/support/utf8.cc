#include "engine/support/utf8.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

// The code points that stray continuation bytes decode to. Random bytes would hardly ever encode
// these. They are sorted, so that shrinking the byte lowers the code point.
// clang-format off
constexpr char32_t kNotableCodePoints[] = {
    // Two bytes: controls and spaces, letters whose case maps oddly, a combining mark, right-to-left
    // letters and a digit.
    0x80, 0x85, 0xA0, 0xAD, 0xDF, 0xE9, 0xFF, 0x100, 0x130, 0x131, 0x17F, 0x1C5, 0x301, 0x3A3,
    0x3C2, 0x5D0, 0x627, 0x660, 0x7FF,
    // Three bytes: jamo, joiners, separators, direction marks, signs that normalize to letters,
    // wide characters, the surrogates' neighbours, ligatures, the byte order mark, noncharacters.
    0x800, 0x1100, 0x1161, 0x1E9E, 0x200B, 0x200D, 0x2028, 0x2029, 0x202E, 0x20AC, 0x212A, 0x3000,
    0x4E00, 0xAC00, 0xD7FF, 0xE000, 0xFB03, 0xFDD0, 0xFDFA, 0xFE0F, 0xFEFF, 0xFF21, 0xFFFD, 0xFFFE,
    0xFFFF,
    // Four bytes: emoji, and one of each plane.
    0x10000, 0x1F1E6, 0x1F600, 0x1FFFF, 0x20000, 0x30000, 0x4FFFF, 0x50000, 0x6FFFF, 0x70000,
    0x8FFFF, 0x90000, 0xAFFFF, 0xB0000, 0xCFFFF, 0xD0000, 0xE0001, 0xF0000, 0x100000, 0x10FFFF};
// clang-format on
static_assert(std::size(kNotableCodePoints) == 64);

// Decodes the sequence that `lead` starts. Missing continuation bytes count as zero.
char32_t TakeSequenceAfter(uint8_t lead, std::string_view& bytes) {
  constexpr char32_t kFirstOfSize[] = {0, 0, kLastAscii + 1, 0x800, kFirstSupplementary};
  const int size = std::min(std::countl_one(lead), 4);
  char32_t code = lead & (0x7F >> size);
  for (int taken = 1; taken < size; ++taken) {
    code <<= 6;
    if (bytes.empty() || (bytes.front() & 0xC0) != 0x80) continue;
    code |= bytes.front() & 0x3F;
    bytes.remove_prefix(1);
  }
  return code < kFirstOfSize[size] ? code + kFirstOfSize[size] : code;
}

}  // namespace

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

char32_t TakeFoldedCodePoint(std::string_view& bytes, char32_t last) {
  const auto lead = static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  if (lead <= kLastAscii) return lead;
  char32_t code = lead < 0xC0 ? std::min(kNotableCodePoints[lead - 0x80], last)
                              : TakeSequenceAfter(lead, bytes);
  if (code > last) code = kLastAscii + 1 + code % (last - kLastAscii);
  return IsScalarValue(code) ? code : code - (kLastSurrogate + 1 - kFirstHighSurrogate);
}

bool IsPlainText(std::string_view bytes) {
  for (std::optional<char32_t> code; (code = FirstCodePoint(bytes));
       bytes.remove_prefix(Utf8Size(*code))) {
    if (*code < ' ' && *code != '\n' && *code != '\r' && *code != '\t') return false;
  }
  return bytes.empty();
}

std::string CodePointName(char32_t code) { return Format("U+{:04X}", uint32_t{code}); }

}  // namespace confute::internal

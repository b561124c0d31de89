// Converts code points to and from UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace confute::internal {

inline constexpr char32_t kLastAscii = 0x7F;
inline constexpr char32_t kFirstHighSurrogate = 0xD800;
inline constexpr char32_t kFirstLowSurrogate = 0xDC00;
inline constexpr char32_t kLastSurrogate = 0xDFFF;
inline constexpr char32_t kFirstSupplementary = 0x10000;
inline constexpr char32_t kLastCodePoint = 0x10FFFF;

// Whether the code point is valid in Unicode text: in range, and not a surrogate.
constexpr bool IsScalarValue(char32_t code) {
  return code < kFirstHighSurrogate || (code > kLastSurrogate && code <= kLastCodePoint);
}

constexpr size_t Utf8Size(char32_t code) {
  return code <= kLastAscii ? 1 : code < 0x800 ? 2 : code < kFirstSupplementary ? 3 : 4;
}

void AppendUtf8(char32_t code, std::string& out);

// The first code point, unless the text is empty or does not start with a valid sequence.
std::optional<char32_t> FirstCodePoint(std::string_view text);

// Takes one code point, no higher than `last`, from the start of `bytes`, which must not be empty.
// Valid UTF-8 reads as itself, so that the fuzzer can paste in dictionary words and compared
// values. Any other bytes are folded into a valid code point outside ASCII.
char32_t TakeFoldedCodePoint(std::string_view& bytes, char32_t last);

// Whether it is UTF-8 with no control characters but tabs and line ends.
bool IsPlainText(std::string_view bytes);

// Returns a name such as "U+00E9".
std::string CodePointName(char32_t code);

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view WithoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

}  // namespace confute::internal

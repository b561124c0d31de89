#include <confute/gen/containers.h>
#include <confute/gen/sizes.h>
#include <confute/gen/strings.h>
#include <confute/gen/unicode.h>
#include <confute/internal/inversion.h>

#include <algorithm>
#include <type_traits>

#include "engine/support/format.h"
#include "engine/support/utf8.h"
#include "gens/text/character_set.h"

namespace confute {
namespace internal {
namespace {

void AppendEncoded(char32_t code, std::string& out) { AppendUtf8(code, out); }

void AppendEncoded(char32_t code, std::u16string& out) {
  if (code < kFirstSupplementary) return out.push_back(static_cast<char16_t>(code));
  out += static_cast<char16_t>(kFirstHighSurrogate + ((code - kFirstSupplementary) >> 10));
  out += static_cast<char16_t>(kFirstLowSurrogate + (code & 0x3FF));
}

void AppendEncoded(char32_t code, std::u32string& out) { out += code; }

// These read the code point at `at` and step over it, unless the text is not valid there.
std::optional<char32_t> ReadEncoded(std::string_view text, size_t& at) {
  const std::optional<char32_t> code = FirstCodePoint(text.substr(at));
  if (code) at += Utf8Size(*code);
  return code;
}

std::optional<char32_t> ReadEncoded(std::u16string_view text, size_t& at) {
  if (IsScalarValue(text[at])) return text[at++];
  if (char32_t{text[at]} >= kFirstLowSurrogate || at + 1 == text.size()) return std::nullopt;
  const char32_t high = text[at];
  const char32_t low = text[at + 1];
  if (low < kFirstLowSurrogate || low > kLastSurrogate) return std::nullopt;
  at += 2;
  return kFirstSupplementary + ((high - kFirstHighSurrogate) << 10) + (low - kFirstLowSurrogate);
}

std::optional<char32_t> ReadEncoded(std::u32string_view text, size_t& at) {
  if (!IsScalarValue(text[at])) return std::nullopt;
  return text[at++];
}

// UTF-8 is stored as one string choice, so that the mutator can copy compared strings into it. That
// needs ASCII in the range, since many bytes decode to ASCII. Other text is a list of code points.
template <class String>
bool IsStoredAsUtf8(char32_t first) {
  return std::is_same_v<String, std::string> && first <= kLastAscii;
}

StringRange StoredUtf8Range(SizeRange size, char32_t first, char32_t last) {
  const size_t widest = Utf8Size(last);
  StringRange range = {
      .size = {size.min, size.max > kUnbounded / widest ? kUnbounded : size.max * widest},
      .is_text = true};
  if (first > 0 || last <= kLastAscii) {
    range.alphabet = {};
    for (char32_t byte = first; byte <= (last <= kLastAscii ? last : UINT8_MAX); ++byte) {
      range.alphabet.Add(static_cast<uint8_t>(byte));
    }
  }
  return range;
}

template <class String>
constexpr std::string_view kUnicodeGeneratorName =
    std::is_same_v<String, std::string>      ? "Utf8"
    : std::is_same_v<String, std::u16string> ? "Utf16"
                                             : "Utf32";

}  // namespace

template <class String>
UnicodeGenerator<String>::UnicodeGenerator(const gen::UnicodeOptions& options)
    : size_(CheckSizes(kUnicodeGeneratorName<String>, options.min_size, options.max_size)),
      first_(options.min_code_point),
      last_(options.max_code_point) {
  const char* problem = nullptr;
  if (first_ >= kFirstHighSurrogate && last_ <= kLastSurrogate) problem = "holds only surrogates";
  if (last_ > kLastCodePoint) problem = "goes past U+10FFFF";
  if (first_ > last_) problem = "is empty";
  if (problem == nullptr) return;
  ReportMisuse(Format("gen::{}: the range from {} to {} {}", kUnicodeGeneratorName<String>,
                      CodePointName(first_), CodePointName(last_), problem));
}

template <class String>
String UnicodeGenerator<String>::DrawNode(Source& source, Tag tag) const {
  Chooser& chooser = ChooserOf(source);
  String text;
  if (IsStoredAsUtf8<String>(first_)) {
    std::string_view bytes = chooser.String(tag, StoredUtf8Range(size_, first_, last_));
    text.reserve(bytes.size());
    size_t count = 0;
    for (; count < size_.max && !bytes.empty(); ++count) {
      AppendEncoded(TakeFoldedCodePoint(bytes, last_), text);
    }
    for (; count < size_.min; ++count) AppendEncoded(std::clamp(U'0', first_, last_), text);
    return text;
  }
  const CharacterSet characters({{first_, last_}});
  for (ListCursor cursor(chooser, tag, size_); cursor.Next();) {
    AppendEncoded(characters.Draw(chooser, {0, kTypeId<CharacterSet>}), text);
  }
  return text;
}

template <class String>
bool UnicodeGenerator<String>::Invert(const String& text, ChoiceList& out) const {
  std::u32string codes;
  for (size_t at = 0; at < text.size();) {
    const std::optional<char32_t> code = ReadEncoded(text, at);
    if (!code) {
      return out.Refuse(Format("it is not valid UTF-{} at index {}", 8 * sizeof(text.front()), at));
    }
    if (*code < first_ || *code > last_) {
      return out.Refuse(Format("{} is not in [{}, {}]", CodePointName(*code), CodePointName(first_),
                               CodePointName(last_)));
    }
    codes += *code;
  }
  if (!RequireSize(codes.size(), size_, out)) return false;
  if constexpr (std::is_same_v<String, std::string>) {
    if (IsStoredAsUtf8<String>(first_)) return InvertString(text, {}, out);
  }
  const CharacterSet characters({{first_, last_}});
  for (const char32_t code : codes) {
    out.More(true);
    characters.Invert(code, out);
  }
  return out.More(false);
}

template class UnicodeGenerator<std::string>;
template class UnicodeGenerator<std::u16string>;
template class UnicodeGenerator<std::u32string>;

}  // namespace internal

internal::UnicodeGenerator<std::string> gen::Utf8(const UnicodeOptions& options) {
  return internal::UnicodeGenerator<std::string>(options);
}

internal::UnicodeGenerator<std::u16string> gen::Utf16(const UnicodeOptions& options) {
  return internal::UnicodeGenerator<std::u16string>(options);
}

internal::UnicodeGenerator<std::u32string> gen::Utf32(const UnicodeOptions& options) {
  return internal::UnicodeGenerator<std::u32string>(options);
}

}  // namespace confute

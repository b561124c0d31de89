#include <confute/gen/characters.h>
#include <confute/gen/strings.h>
#include <confute/internal/inversion.h>

#include <algorithm>
#include <bit>

#include "engine/support/limits.h"

namespace confute {
namespace internal {
namespace {

constexpr uint8_t kFirstWideByte = 0x80;
constexpr size_t kMaxWideCharacters = 128;

// The size of the UTF-8 sequence that starts the text, or 1 if there is none.
size_t SequenceSize(std::string_view text) {
  const auto size = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text.front())));
  if (size < 2 || size > 4 || size > text.size()) return 1;
  const auto is_continuation = [](char c) { return (static_cast<uint8_t>(c) & 0xC0) == 0x80; };
  return std::all_of(text.begin() + 1, text.begin() + size, is_continuation) ? size : 1;
}

}  // namespace

bool InvertString(std::string_view bytes, const StringRange& range, ChoiceList& out) {
  if (bytes.size() > kMaxInputBytes) return out.Refuse("it is longer than the limit of 16 MiB");
  return RequireSize(bytes.size(), range.size, out) && out.String(bytes);
}

TextGenerator::TextGenerator(const gen::TextOptions& options)
    : range_{.size = CheckSizes("Text", options.min_size, options.max_size),
             .alphabet = options.alphabet.empty() ? Alphabet::Ascii() : Alphabet(),
             .is_text = true} {
  for (std::string_view rest = options.alphabet; !rest.empty();) {
    const std::string_view character = rest.substr(0, SequenceSize(rest));
    rest.remove_prefix(character.size());
    if (const auto byte = static_cast<uint8_t>(character.front()); byte < kFirstWideByte) {
      range_.alphabet.Add(byte);
    } else {
      wide_.emplace_back(character);
    }
  }
  std::sort(wide_.begin(), wide_.end());
  wide_.erase(std::unique(wide_.begin(), wide_.end()), wide_.end());
  if (wide_.size() > kMaxWideCharacters) {
    ReportMisuse("gen::Text: an alphabet can hold at most 128 characters beyond ASCII");
  }
  for (size_t i = 0; i < wide_.size(); ++i) {
    range_.alphabet.Add(static_cast<uint8_t>(kFirstWideByte + i));
  }
}

TextGenerator::TextGenerator(const TextGenerator& other) = default;
TextGenerator& TextGenerator::operator=(const TextGenerator& other) = default;
TextGenerator::~TextGenerator() = default;

std::string TextGenerator::DrawNode(Source& source, Tag tag) const {
  const std::string_view bytes = ChooserOf(source).String(tag, range_);
  if (wide_.empty()) return {bytes.data(), bytes.size()};
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<uint8_t>(c);
    byte < kFirstWideByte ? text += c : text += wide_[byte - kFirstWideByte];
  }
  return text;
}

bool TextGenerator::Invert(const std::string& text, ChoiceList& out) const {
  std::string bytes;
  for (size_t at = 0; at < text.size();) {
    const std::string character = text.substr(at, SequenceSize(std::string_view(text).substr(at)));
    const auto first = static_cast<uint8_t>(character.front());
    const auto wide = std::lower_bound(wide_.begin(), wide_.end(), character);
    if (first < kFirstWideByte && range_.alphabet.Has(first)) {
      bytes += character;
    } else if (wide != wide_.end() && *wide == character) {
      bytes += static_cast<char>(kFirstWideByte + (wide - wide_.begin()));
    } else {
      return RefuseValue(character, "at byte " + std::to_string(at) + " is not in the alphabet",
                         out);
    }
    at += character.size();
  }
  return InvertString(bytes, range_, out);
}

CharacterGenerator::CharacterGenerator(std::string_view alphabet)
    : range_{.size = {1, 1}, .alphabet = {}, .is_text = true} {
  if (alphabet.empty()) ReportMisuse("gen::Characters: the alphabet is empty");
  for (const char character : alphabet) {
    if (static_cast<uint8_t>(character) >= kFirstWideByte) {
      ReportMisuse(
          "gen::Characters: the alphabet must be ASCII; for other characters use gen::Text with "
          "a size of 1");
    }
    range_.alphabet.Add(static_cast<uint8_t>(character));
  }
}

char CharacterGenerator::DrawNode(Source& source, Tag tag) const {
  return ChooserOf(source).String(tag, range_).front();
}

bool CharacterGenerator::Invert(char character, ChoiceList& out) const {
  return range_.alphabet.Has(static_cast<uint8_t>(character))
             ? out.String({&character, 1})
             : RefuseValue(character, "is not in the alphabet", out);
}

}  // namespace internal

internal::BytesGenerator gen::Bytes(const SizeOptions& options) {
  return internal::BytesGenerator(
      {.size = internal::CheckSizes("Bytes", options.min_size, options.max_size)});
}

internal::BytesGenerator gen::Rest() {
  return internal::BytesGenerator({.size = {}, .is_rest = true});
}

}  // namespace confute

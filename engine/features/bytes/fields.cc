#include "engine/features/bytes/fields.h"

#include <algorithm>

#include "absl/algorithm/container.h"

namespace confute::internal {
namespace {

constexpr uint8_t kMaxVarintWidth = 4;
constexpr uint8_t kMaxDigits = 9;
constexpr size_t kMaxDistanceToOffset = 4;

bool IsDigitAt(std::string_view text, size_t at) {
  return at < text.size() && absl::ascii_isdigit(static_cast<unsigned char>(text[at]));
}

}  // namespace

Spelling Spell(uint64_t value, Encoding encoding, uint8_t width) {
  Spelling spelling;
  const auto append = [&](uint64_t byte) {
    spelling.bytes[spelling.size++] = static_cast<char>(byte);
  };
  if (encoding == Encoding::kVarint) {
    for (; value > 0x7F; value >>= 7) append(value | 0x80);
    append(value);
  } else if (encoding <= Encoding::kBigEndian) {
    for (; spelling.size < width; value >>= 8) append(value);
  } else {
    const char* digits = encoding == Encoding::kUpperHex ? "0123456789ABCDEF" : "0123456789abcdef";
    const uint64_t base = encoding == Encoding::kDecimal ? 10 : 16;
    for (; value > 0 || spelling.size < width; value /= base) append(digits[value % base]);
  }
  if (encoding != Encoding::kLittleEndian && encoding != Encoding::kVarint)
    std::reverse(spelling.bytes, spelling.bytes + spelling.size);
  return spelling;
}

uint64_t ReadField(std::string_view text, Field& field) {
  const auto byte = [&](size_t index) -> uint64_t {
    return static_cast<uint8_t>(text[field.at + index]);
  };
  uint64_t value = 0;
  if (field.encoding == Encoding::kVarint) {
    field.width = 0;
    do {
      value |= (byte(field.width) & 0x7F) << 7 * field.width;
    } while (byte(field.width++) > 0x7F && field.width < kMaxVarintWidth &&
             field.end() < text.size());
  } else if (field.encoding == Encoding::kDecimal) {
    for (field.width = 0; field.width < kMaxDigits && IsDigitAt(text, field.end()); ++field.width)
      value = 10 * value + byte(field.width) - '0';
  } else {
    const bool is_big = field.encoding == Encoding::kBigEndian;
    for (size_t i = 0; i < field.width; ++i)
      value = value << 8 | byte(is_big ? i : field.width - 1 - i);
  }
  return value;
}

absl::InlinedVector<SizeField, 4> SizeCandidates(std::string_view text, size_t at, bool is_text) {
  absl::InlinedVector<SizeField, 4> candidates;
  const auto offer = [&](Field field) {
    if (field.end() > text.size()) return;
    const uint64_t value = ReadField(text, field);
    const auto is_same = [&](const SizeField& other) { return other.value == value; };
    if (value > 0 && value <= text.size() && absl::c_none_of(candidates, is_same))
      candidates.push_back({field, value, field.end()});
  };
  if (IsDigitAt(text, at) && (at == 0 || !IsDigitAt(text, at - 1)))
    offer({at, 1, Encoding::kDecimal});
  if (is_text && IsPrintable(text[at])) return candidates;
  // Wider readings come first, since a byte of one is a smaller number that fits as well.
  const auto lowest = static_cast<uint8_t>(text[at]);
  if (lowest > 0x7F) offer({at, 1, Encoding::kVarint});
  for (const uint8_t width : {3, 2}) {
    if (at + width <= text.size() && text[at + width - 1] != 0)
      offer({at, width, Encoding::kLittleEndian});
    if (at + 1 >= width && text[at + 1 - width] != 0)
      offer({at + 1 - width, width, Encoding::kBigEndian});
  }
  offer({at, 1, Encoding::kLittleEndian});
  return candidates;
}

absl::InlinedVector<size_t, 16> LikelyBegins(std::string_view text, const SizeField& candidate,
                                             std::span<const SizeField> known) {
  const Field& field = candidate.field;
  const auto are_zeros = [&](size_t width) {
    return field.encoding == Encoding::kLittleEndian && field.at + width <= text.size() &&
           text.find_first_not_of('\0', field.end()) >= field.at + width;
  };
  // A candidate leaves out the zeros of a wider number, and digits need a separator.
  const size_t after = field.encoding == Encoding::kDecimal ? field.end() + 1
                       : are_zeros(4)                       ? field.at + 4
                       : are_zeros(2)                       ? std::max(field.at + 2, field.end())
                                                            : field.end();
  absl::InlinedVector<size_t, 16> begins;
  const auto offer = [&](size_t begin) {
    // A position before the start has wrapped around.
    if (begin <= text.size() - candidate.value && !absl::c_linear_search(begins, begin))
      begins.push_back(begin);
  };
  for (const SizeField& offset : known) {
    const bool is_beside = offset.field.at + kMaxDistanceToOffset >= field.at &&
                           field.at + kMaxDistanceToOffset >= offset.field.at;
    if (offset.begin == 0 && offset.end() > field.end() && is_beside) offer(offset.end());
  }
  for (const size_t begin : {after, after + 4, after + 1, after - 4, size_t{0}, field.end()})
    offer(begin);
  for (const int shift : {2, -1, -2, 6, 3, 8, -3, 5, 7, -8}) offer(after + shift);
  return begins;
}

std::vector<SizeField> CopiesOf(std::string_view text, const SizeField& size) {
  std::vector<SizeField> copies;
  if (size.field.encoding > Encoding::kBigEndian || size.value > UINT16_MAX) return copies;
  const bool is_big = size.field.encoding == Encoding::kBigEndian;
  const bool has_zero_after = size.field.end() < text.size() && text[size.field.end()] == 0;
  const Encoding order = is_big || (size.field.width == 1 && !has_zero_after)
                             ? Encoding::kBigEndian
                             : Encoding::kLittleEndian;
  for (const bool is_inverted : {false, true}) {
    const Spelling bytes = Spell(is_inverted ? ~size.value : size.value, order, 2);
    for (size_t at = 0; (at = text.find(bytes.view(), at)) != std::string_view::npos; at += 2) {
      const bool is_itself = at < size.field.end() && size.field.at < at + 2;
      const bool is_counted = size.begin <= at && at < size.end();
      if (!is_itself && !is_counted)
        copies.push_back({{at, 2, order}, size.value, size.begin, size.unit, is_inverted});
    }
  }
  return copies;
}

absl::InlinedVector<SizeField, 2> WiderReadings(std::string_view text, const SizeField& size) {
  absl::InlinedVector<SizeField, 2> readings;
  const Field& field = size.field;
  if (field.width != 1 || field.encoding != Encoding::kLittleEndian) return readings;
  if (size.begin != field.end() && field.end() < text.size() && text[field.end()] == 0)
    readings.emplace_back(size).field.width = 2;
  if (field.at > 0 && text[field.at - 1] == 0)
    readings.emplace_back(size).field = {field.at - 1, 2, Encoding::kBigEndian};
  return readings;
}

}  // namespace confute::internal

// Reads and writes the numbers that lie within bytes, and lists those that might be sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/features/bytes/tokens.h"

namespace confute::internal {

enum class Encoding : uint8_t {
  kLittleEndian,
  kBigEndian,
  kVarint,  // Seven bits in each byte, the lowest first.
  kDecimal,
  kLowerHex,
  kUpperHex,
};

struct Field {
  size_t at = 0;
  uint8_t width = 0;
  Encoding encoding = Encoding::kLittleEndian;

  size_t end() const { return at + width; }
  ByteRange range() const { return {at, end()}; }
};

// The bytes of one number.
struct Spelling {
  char bytes[20];
  uint8_t size = 0;

  std::string_view view() const { return {bytes, size}; }
};

// A binary number is cut to `width` bytes, and digits are padded to that many. A varint takes the
// bytes that it needs.
Spelling Spell(uint64_t value, Encoding encoding, uint8_t width);
// `field` must lie within the text. For a varint or for digits, it also corrects the width.
uint64_t ReadField(std::string_view text, Field& field);

// A field that gives the size of some bytes. An offset is the size of all that lies before its
// target, and a count of fixed elements is a size in larger units.
struct SizeField {
  Field field;
  uint64_t value = 0;
  size_t begin = 0;  // Where the bytes that it counts start.
  uint8_t unit = 1;
  bool is_inverted = false;  // It is stored with all bits flipped, as a check on another copy.

  size_t end() const { return begin + value * unit; }
};

// The readings of the number whose lowest or first byte is at `at`, if they are small enough to be
// sizes in this text. Each has another value, and counts the bytes after it. In a string that
// `is_text`, only digits and unprintable bytes are read.
absl::InlinedVector<SizeField, 4> SizeCandidates(std::string_view text, size_t at, bool is_text);

// The likeliest places for the bytes that a candidate counts, the best first. They may follow the
// rest of a header, include that header, start with the text, or lie at a `known` offset.
absl::InlinedVector<size_t, 16> LikelyBegins(std::string_view text, const SizeField& candidate,
                                             std::span<const SizeField> known);

// The other places where the text has the same size in two bytes, as it is or inverted.
std::vector<SizeField> CopiesOf(std::string_view text, const SizeField& size);

// The two-byte readings of a one-byte field whose neighbour is zero, the likelier first.
absl::InlinedVector<SizeField, 2> WiderReadings(std::string_view text, const SizeField& size);

}  // namespace confute::internal

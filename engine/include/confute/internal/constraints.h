// What a generator may ask of one choice.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// Identifies a draw across runs. Only the equality of its fields matters, and zero means unknown.
// They have no initializers, or every page of a tape would be touched when it is made.
struct Tag {
  uint32_t label;  // The draw's name.
  uint32_t type;   // The type of its value.
};

// Bounds are inclusive, in two's complement.
struct IntegerRange {
  uint64_t lo = 0;
  uint64_t hi = 0;
  bool has_negatives = false;
  bool is_character = false;
};

struct FloatRange {
  double lo = 0;
  double hi = 0;
  bool is_single = false;
  bool allow_nan = false;
  bool allow_subnormal = true;
};

// Stands for how often each alternative of a choice should come up. Zero means equally often.
using WeightsId = uint32_t;
WeightsId RegisterWeights(const uint32_t* weights, size_t count);

inline constexpr size_t kUnbounded = SIZE_MAX;

struct SizeRange {
  size_t min = 0;
  size_t max = kUnbounded;
};

// A set of bytes.
struct Alphabet {
  uint64_t words[4] = {};

  static constexpr Alphabet All() { return {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}; }
  static constexpr Alphabet Ascii() { return {{UINT64_MAX, UINT64_MAX, 0, 0}}; }

  friend constexpr bool operator==(const Alphabet& a, const Alphabet& b) {
    return ((a.words[0] ^ b.words[0]) | (a.words[1] ^ b.words[1]) | (a.words[2] ^ b.words[2]) |
            (a.words[3] ^ b.words[3])) == 0;
  }
  constexpr void Add(uint8_t byte) { words[byte / 64] |= uint64_t{1} << (byte % 64); }
  constexpr bool Has(uint8_t byte) const { return (words[byte / 64] >> (byte % 64) & 1) != 0; }
  constexpr bool IsAll() const { return (words[0] & words[1] & words[2] & words[3]) == UINT64_MAX; }
};

struct StringRange {
  SizeRange size;
  Alphabet alphabet = Alphabet::All();
  bool is_text = false;  // Ranks as characters rather than by value.
  bool is_rest = false;  // Takes all the input that is left.
};

}  // namespace confute::internal

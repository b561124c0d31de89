// The constraints that a generator can put on one choice, and the tag that identifies the choice.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// Identifies a draw across runs. The fields are only compared for equality, and zero means unknown.
// They have no initializers, because those would touch every page of a new array of nodes.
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

// Identifies a registered list of weights, one for each alternative. Zero means equal weights.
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
  bool is_text = false;   // Shrinks towards '0' and letters rather than towards byte 0.
  bool is_rest = false;   // Takes all the input that is left.
  uint32_t language = 0;  // If not zero, it identifies the texts that the generator accepts.
};

}  // namespace confute::internal

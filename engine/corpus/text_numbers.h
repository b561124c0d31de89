// Writes and reads the numbers in a text case.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"
#include "engine/choice/node.h"

namespace confute::internal {

// The shortest word that reads back as this value of the node. A `float` ends in f, so that it
// stays the same number when its type is widened.
std::string SpellNumber(const Node& node, uint64_t value);

// Both read decimal and hexadecimal numbers, `true`, `false` and characters such as 'a'.
std::optional<absl::int128> ReadWholeNumber(std::string_view word);
std::optional<double> ReadRealNumber(std::string_view word);

// A whole number from -2^127 to 2^128 - 1. The bits of a negative one are complemented.
struct WideNumber {
  bool is_negative = false;
  absl::uint128 bits = 0;

  bool operator==(const WideNumber&) const = default;
};

// Returns nothing beyond that range, whereas ReadWholeNumber clamps.
std::optional<WideNumber> ReadWideNumber(std::string_view word);

absl::int128 WholeValueOf(const Node& node, uint64_t value);

}  // namespace confute::internal

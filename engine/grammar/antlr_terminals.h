// Reads the strings and sets of characters in an ANTLR grammar.
#pragma once

#include <string>

#include "engine/grammar/scanner.h"

namespace confute::internal {

// Both start at the opening quote or bracket.
std::u32string ReadAntlrString(Scanner& in);
// Of a Unicode property such as \p{L}, only the ASCII members and some others are known. A set that
// uses one has `is_partial` set.
RangeSet ReadAntlrSet(Scanner& in, bool& is_partial);

}  // namespace confute::internal

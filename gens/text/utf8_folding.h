// Reads any bytes as Unicode text. Valid UTF-8 reads as itself, so that dictionaries and the
// answers to comparisons can be pasted in, and all else is folded into valid text.
#pragma once

#include <string_view>

namespace confute::internal {

// Takes one code point, no higher than `last`, from the start of `bytes`, which must not be empty.
// ASCII is never folded, and nothing else becomes ASCII.
char32_t TakeFoldedCodePoint(std::string_view& bytes, char32_t last);

}  // namespace confute::internal
